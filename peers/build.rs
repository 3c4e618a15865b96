//! Compiles the routes in `native/` against each peer's headers. `run` sets the variables.

fn main() {
    let variable = |name| {
        println!("cargo:rerun-if-env-changed={name}");
        std::env::var(name).unwrap_or_else(|_| panic!("{name} is not set; use peers/run"))
    };
    let [prefix, box3d, jolt] = ["PEERS_PREFIX", "BOX3D_SOURCE", "JOLT_SOURCE"].map(variable);
    let base = |file: &str| {
        let mut build = cc::Build::new();
        build.cpp(true).std("c++17").warnings(false).define("NDEBUG", None);
        build.file(format!("native/{file}.cpp"));
        build
    };
    let avx2 = ["-mavx2", "-mbmi", "-mpopcnt", "-mlzcnt", "-mf16c", "-mfma"];
    // Jolt checks at its start that these match its own build.
    let jolt_options =
        ["-fno-rtti", "-fno-exceptions", "-DJPH_OBJECT_STREAM", "-DJPH_OBJECT_LAYER_BITS=32"];

    base("job").compile("job");
    base("box3d").flags(avx2).include(format!("{box3d}/include")).compile("box3d_routes");
    base("jolt").flags(avx2).flags(jolt_options).include(jolt).compile("jolt_routes");
    base("embree").flags(avx2).include(format!("{prefix}/include")).compile("embree_routes");
    let headers = ["include", "include/eigen3"].map(|folder| format!("{prefix}/{folder}"));
    let coal_options = ["-DCOAL_HAS_OCTOMAP", "-DCOAL_HAVE_OCTOMAP"];
    base("coal").flags(coal_options).includes(headers).compile("coal_routes");

    println!("cargo:rerun-if-changed=native");
    println!("cargo:rustc-link-search=native={prefix}/lib");
    println!("cargo:rustc-link-arg=-Wl,-rpath,{prefix}/lib");
    println!("cargo:rustc-link-lib=embree4");
    println!("cargo:rustc-link-lib=coal");
}
