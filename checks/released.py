"""Holds the working tree to the API of the released commits that are named as arguments.

A release's integration tests are compiled, and its examples and manual are run. They are given to
rustc with the libraries that `cargo test --workspace` has built, so no library is built twice.
"""

import json
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any

from unpromised import blank_uses_of_internal

ROOT = Path(__file__).resolve().parent.parent

# A package, target or dependency, as `cargo metadata` describes it.
Json = dict[str, Any]


class BrokenError(Exception):
    """What a release could do and the working tree cannot, or why that cannot be checked."""


def output(*command: str | Path, cwd: Path = ROOT) -> bytes:
    return subprocess.run(command, cwd=cwd, check=True, stdout=subprocess.PIPE).stdout


def metadata(tree: Path, *flags: str) -> Json:
    command = ["cargo", "metadata", "--format-version=1", f"--manifest-path={tree}/Cargo.toml"]
    described: Json = json.loads(output(*command, *flags))
    return described


def targets(package: Json, kind: str) -> list[Json]:
    return [target for target in package["targets"] if kind in target["kind"]]


def is_published(package: Json) -> bool:
    return Path(package["manifest_path"]).parent.parent.name == "crates"


def implied_features(package: Json, feature: str) -> set[str]:
    """The feature, and every feature of the same package that it turns on."""
    features = package["features"]
    named = [name for name in features.get(feature, []) if name in features]
    return {feature}.union(*(implied_features(package, name) for name in named))


class WorkingTree:
    """The workspace as it stands, built for its tests."""

    def __init__(self) -> None:
        host = output("rustc", "--print=host-tuple").decode().strip()
        described = metadata(ROOT, f"--filter-platform={host}")
        members = set(described["workspace_members"])
        packages = {package["id"]: package for package in described["packages"]}
        self.members = {packages[member]["name"]: packages[member] for member in members}
        self.target = Path(described["target_directory"])

        # Only these, since a dependency may bring another version of the same package.
        nodes = [node for node in described["resolve"]["nodes"] if node["id"] in members]
        direct = members.union(*(node["dependencies"] for node in nodes))

        self.libraries: dict[str, tuple[str, Path]] = {}
        self.programs: dict[str, str] = {}
        build = ["test", "--workspace", "--no-run", "--message-format=json-render-diagnostics"]
        for message in map(json.loads, output("cargo", *build).splitlines()):
            if message["reason"] != "compiler-artifact" or message["profile"]["test"]:
                continue
            name, files = message["target"]["name"], message["filenames"]
            if message["executable"]:
                self.programs[f"CARGO_BIN_EXE_{name}"] = message["executable"]
            elif message["package_id"] in direct and files[0].endswith(".rlib"):
                self.libraries[packages[message["package_id"]]["name"]] = (name, Path(files[0]))


class Release:
    """A released commit, unpacked under the target directory."""

    def __init__(self, commit: str, tree: WorkingTree) -> None:
        self.tree = tree
        self.folder = tree.target / "released" / commit[:7]
        self.built = self.folder / "built"
        shutil.rmtree(self.folder, ignore_errors=True)
        self.built.mkdir(parents=True)
        archive = output("git", "archive", commit)
        subprocess.run(["tar", "-x", "-C", self.folder], input=archive, check=True)
        packages = metadata(self.folder, "--no-deps")["packages"]
        self.packages: dict[str, Json] = {package["name"]: package for package in packages}
        self.helpers: dict[str, tuple[str, Path]] = {}

    def check(self) -> list[str]:
        """Everything that is broken."""
        jobs: list[Callable[[], object]] = []
        for package in self.packages.values():
            tests, examples = targets(package, "test"), targets(package, "example")
            helpers = [] if is_published(package) else targets(package, "lib")
            if not is_published(package) and not tests and not helpers:
                continue
            self.leave_out_internal(package)
            jobs += [partial(self.compile_test, package, test) for test in tests]
            jobs += [partial(self.run_example, package, example) for example in examples]
            if is_published(package):
                jobs.append(partial(self.compare_features, package))
        jobs.append(self.run_manual)

        # The helpers come first and in turn, since the jobs share them.
        used = {need["name"] for it in self.packages.values() for need in it["dependencies"]}
        helpers_used = [name for name in sorted(used) if self.is_helper(name)]
        broken = failures(partial(self.library, name) for name in helpers_used)
        if broken:
            return broken
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            return [text for texts in pool.map(lambda job: failures([job]), jobs) for text in texts]

    def is_helper(self, name: str) -> bool:
        return name in self.packages and not is_published(self.packages[name])

    def leave_out_internal(self, package: Json) -> None:
        folder = Path(package["manifest_path"]).parent
        for path in sorted(folder.rglob("*.rs")):
            if is_published(package) and path.is_relative_to(folder / "src"):
                continue
            source, names = blank_uses_of_internal(path.read_text())
            path.write_text(source)
            for name in names:
                print(f"left out for using `internal`: {path.relative_to(self.folder)}: {name}")

    def library(self, name: str) -> tuple[str, Path]:
        """The release's own build of an unpublished helper, or else the working tree's library."""
        if not self.is_helper(name):
            if name not in self.tree.libraries:
                raise BrokenError(f"the release needs {name}, which the tests no longer build")
            return self.tree.libraries[name]
        if name not in self.helpers:
            package = self.packages[name]
            [target] = targets(package, "lib")
            file = self.built / f"lib{target['name']}.rlib"
            flags = ["--crate-type=lib", "-Cmetadata=released", "-o", str(file)]
            self.compile("rustc", package, target, flags)
            self.helpers[name] = (target["name"], file)
        return self.helpers[name]

    def compile(self, tool: str, package: Json, target: Json, flags: list[str]) -> str:
        """Gives a target to rustc or rustdoc as Cargo would, with all its features on."""
        is_library = "--crate-type=lib" in flags
        kinds = [None] if is_library else [None, "dev"]
        needs = {need["name"] for need in package["dependencies"] if need["kind"] in kinds}
        if not is_library and targets(package, "lib"):
            needs.add(package["name"])
        # A release's library had dependencies that its tests never name, and those may go.
        sources = "".join(
            path.read_text() for path in Path(target["src_path"]).parent.rglob("*.rs")
        )
        needs = {
            need
            for need in needs
            if need in self.packages or need in self.tree.libraries or is_named(need, sources)
        }
        command = [tool, target["src_path"], f"--edition={target['edition']}", *flags]
        command += [f"--crate-name={target['name'].replace('-', '_')}", "--cap-lints=allow"]
        command += [
            f"-Ldependency={path}" for path in (self.tree.target / "debug/deps", self.built)
        ]
        command += [f'--cfg=feature="{feature}"' for feature in package["features"]]
        command += ["--extern={}={}".format(*self.library(need)) for need in sorted(needs)]
        folder = str(Path(package["manifest_path"]).parent)
        return self.run(target, command, {"CARGO_MANIFEST_DIR": folder, **self.tree.programs})

    def run(self, target: Json, command: list[str], variables: dict[str, str]) -> str:
        # From the root, so that rustup picks the working tree's compiler.
        done = subprocess.run(
            command,
            cwd=ROOT,
            env=os.environ | variables,
            capture_output=True,
            text=True,
            check=False,
        )
        if done.returncode != 0:
            raise BrokenError(f"{self.name(target)} fails:\n{done.stdout}{done.stderr}")
        return done.stdout

    def name(self, target: Json) -> Path:
        return Path(target["src_path"]).relative_to(self.folder)

    def compile_test(self, package: Json, test: Json) -> None:
        file = self.built / f"{package['name']}-{test['name']}.rmeta"
        self.compile("rustc", package, test, ["--test", "--emit=metadata", "-o", str(file)])
        print(f"compiles: {self.name(test)}")

    def run_example(self, package: Json, example: Json) -> None:
        program = str(self.built / f"{package['name']}-{example['name']}")
        # Unoptimized, an example takes longer to run than this takes to compile.
        self.compile("rustc", package, example, ["-Copt-level=1", "-o", program])
        self.run(example, [program], {})
        print(f"runs: {self.name(example)}")

    def run_manual(self) -> None:
        """The README and the manual are the documentation tests of `bolt-trials`."""
        package = self.packages["bolt-trials"]
        report = self.compile("rustdoc", package, targets(package, "lib")[0], ["--test"])
        passed = sum(map(int, re.findall(r"(\d+) passed", report)))
        if passed == 0:
            raise BrokenError("no code was found in the manual")
        print(f"passes: the manual's {passed} pieces of code")

    def compare_features(self, package: Json) -> None:
        name = package["name"]
        if name not in self.tree.members:
            raise BrokenError(f"the package {name} is gone")
        now = self.tree.members[name]
        # A feature that starts with an underscore is for sibling crates, and is not promised.
        private = {feature for feature in package["features"] if feature.startswith("_")}
        for feature in sorted(package["features"].keys() - private):
            if feature not in now["features"]:
                raise BrokenError(f"{name} has lost its feature `{feature}`")
            if (
                lost := implied_features(package, feature)
                - implied_features(now, feature)
                - private
            ):
                raise BrokenError(f"`{feature}` of {name} no longer turns on {sorted(lost)}")


def is_named(package: str, sources: str) -> bool:
    return f"{package.replace('-', '_')}::" in sources


def failures(jobs: Iterable[Callable[[], object]]) -> list[str]:
    """Why the first job that fails does so, if one does."""
    try:
        for job in jobs:
            job()
    except BrokenError as error:
        return [str(error)]
    return []


def main(commits: list[str]) -> None:
    for commit in commits:
        find = ["git", "cat-file", "-e", f"{commit}^{{commit}}"]
        if subprocess.run(find, cwd=ROOT, capture_output=True, check=False).returncode != 0:
            sys.exit(
                f"The released commit {commit} is not in this clone's history. "
                "If the clone is shallow, run `git fetch --unshallow`."
            )
    tree = WorkingTree()
    for commit in commits:
        if broken := Release(commit, tree).check():
            sys.exit(
                "\n".join([*broken, f"The working tree breaks code written for {commit[:7]}."])
            )
        print(f"Code written for {commit[:7]} still works.")


if __name__ == "__main__":
    main(sys.argv[1:])
