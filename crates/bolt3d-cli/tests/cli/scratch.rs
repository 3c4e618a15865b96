//! A folder of small files, and the program run inside it.

use std::process::Command;

use base64::prelude::{BASE64_STANDARD, Engine};
use bolt::hulls::{ModelFormat, encode, encode_model};
use bolt::{HullData, HullPiece, Point, Vector};
use tempfile::TempDir;

pub struct Scratch(TempDir);

/// Three unit cubes in an L, whose ends are concave faces.
const STEP: &str = "v 2 1 0\nv 1 1 0\nv 1 2 0\nv 0 2 0\nv 0 0 0\nv 2 0 0
v 2 1 1\nv 1 1 1\nv 1 2 1\nv 0 2 1\nv 0 0 1\nv 2 0 1\nf 6 5 4 3 2 1\nf 7 8 9 10 11 12
f 1 2 8 7\nf 2 3 9 8\nf 3 4 10 9\nf 4 5 11 10\nf 5 6 12 11\nf 6 1 7 12\n";

/// A step from a package, over a block.
const STAIRS: &str = "<robot name='stairs'>
<link name='base'><collision><geometry><box size='2 2 2'/></geometry></collision></link>
<link name='top'><collision><geometry><mesh filename='package://kit/step.obj'/></geometry></collision></link>
<joint name='lift'><parent link='base'/><child link='top'/><origin xyz='0 0 2'/></joint></robot>";

/// Two unit cubes along X with a gap of 2 between them.
pub fn dumbbell() -> HullData {
    let cube = |x: f32| {
        let corner =
            |bits: usize| Point::from([0, 1, 2].map(|axis| (bits >> axis & 1) as f32 - 0.5));
        HullPiece::new(Vector::x() * x, (0..8).map(corner).collect(), vec![[0, 1, 2]]).unwrap()
    };
    HullData::new(Vector::new(4.0, 1.0, 1.0), vec![cube(-1.5), cube(1.5)]).unwrap()
}

/// A MeshPart made at 1 x 1 x 1, resized to 2 x 4 x 6, turned a quarter about Y and moved along X.
fn mesh_part(name: &str, x: f32, blob: &[u8]) -> String {
    let blob = BASE64_STANDARD.encode(blob);
    format!(
        "<Item class='MeshPart'><Properties><string name='Name'>{name}</string>
        <CoordinateFrame name='CFrame'><X>{x}</X><Y>0</Y><Z>0</Z><R00>0</R00><R01>0</R01><R02>1</R02>
        <R10>0</R10><R11>1</R11><R12>0</R12><R20>-1</R20><R21>0</R21><R22>0</R22></CoordinateFrame>
        <Vector3 name='size'><X>2</X><Y>4</Y><Z>6</Z></Vector3>
        <Vector3 name='InitialSize'><X>1</X><Y>1</Y><Z>1</Z></Vector3>
        <BinaryString name='PhysicsData'>{blob}</BinaryString></Properties></Item>"
    )
}

fn model(parts: &[(&str, f32, &[u8])]) -> Vec<u8> {
    let parts: String = parts.iter().map(|&(name, x, blob)| mesh_part(name, x, blob)).collect();
    format!("<roblox version='4'><Item class='Model'>{parts}</Item></roblox>").into()
}

/// A slab of sand from y = -2 to 10 under three cubes along Y, and a map in storage.
fn place(grid_length: usize) -> Vec<u8> {
    let grid = [&[1, 5][..], &[0; 12], &[0x86, 255].repeat(8), &[0x80, 255].repeat(120)].concat();
    let grid = BASE64_STANDARD.encode(&grid[..grid_length]);
    let cube = |class: &str, name: &str, y: f32, more: &str| {
        format!(
            "<Item class='{class}'><Properties><string name='Name'>{name}</string>{more}
            <CoordinateFrame name='CFrame'><X>50</X><Y>{y}</Y><Z>50</Z><R00>1</R00><R01>0</R01><R02>0</R02>
            <R10>0</R10><R11>1</R11><R12>0</R12><R20>0</R20><R21>0</R21><R22>1</R22></CoordinateFrame>
            <Vector3 name='size'><X>2</X><Y>2</Y><Z>2</Z></Vector3></Properties></Item>"
        )
    };
    let passable = "<bool name='CanCollide'>false</bool>";
    let parts = [
        cube("Part", "Mist", 40.0, &format!("{passable}<bool name='CanQuery'>false</bool>")),
        cube("Part", "Leaves", 30.0, passable),
        cube("Seat", "Bench", 20.0, "<token name='Material'>512</token>"),
    ];
    let (parts, stored) = (parts.concat(), cube("MeshPart", "Statue", 0.0, ""));
    let text = format!(
        "<roblox version='4'><Item class='Workspace'><Item class='Terrain'><Properties>
        <BinaryString name='SmoothGrid'>{grid}</BinaryString></Properties></Item>{parts}</Item>
        <Item class='ServerStorage'>{stored}</Item></roblox>"
    );
    text.into()
}

impl Scratch {
    pub fn new() -> Self {
        const BLOCK: &[u8] = b"CSGPHS\0\0\0\0BLOCK";
        let payload = encode(&dumbbell()).unwrap();
        let export = encode_model([("Dumbbell", &dumbbell())], ModelFormat::Binary).unwrap();
        let files = [
            ("cut.blth", payload[..60].to_vec()),
            ("dumbbell.blth", payload),
            ("export.rbxm", export),
            (
                "crates.rbxmx",
                model(&[("Crate", 20.0, BLOCK), ("Crate", -10.0, BLOCK), ("Lid", 0.0, b"")]),
            ),
            ("damaged.rbxmx", model(&[("Bad", 0.0, b"CSGPHS\x04\0\0\0"), ("Good", 9.0, BLOCK)])),
            (
                "names.rbxmx",
                model(&[("&#27;[2J&#155;&#10;&#8238;é", 0.0, BLOCK), ("0", 9.0, BLOCK)]),
            ),
            ("crowd.rbxmx", model(&vec![("Crate", 0.0, BLOCK); 2000])),
            ("empty.rbxmx", model(&[])),
            ("place.rbxlx", place(270)),
            ("vacant.rbxlx", place(2)),
            ("torn.rbxlx", place(100)),
            ("step.obj", STEP.into()),
            ("stairs.urdf", STAIRS.into()),
            ("comma.obj", "v 0 0 0\nv 0,5 0 0\n".into()),
            ("notes.txt", b"not a model".to_vec()),
        ];
        let folder = tempfile::tempdir().unwrap();
        for (name, bytes) in files {
            std::fs::write(folder.path().join(name), bytes).unwrap();
        }
        Self(folder)
    }

    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_bolt"));
        command.current_dir(self.0.path()).args(arguments.split(' ')).env("NO_COLOR", "1");
        command
    }

    /// The JSON of a command that must succeed, given a file as its last argument.
    pub fn json(&self, arguments: &str, file: impl AsRef<std::ffi::OsStr>) -> serde_json::Value {
        let output = self.command(arguments).arg(file).arg("--json").output().unwrap();
        assert!(output.status.success(), "{arguments}: {output:?}");
        serde_json::from_slice(&output.stdout).unwrap()
    }

    /// Each command with what it printed, where, and how it ended.
    pub fn transcript(&self, commands: &[&str]) -> String {
        let run = |arguments: &&str| {
            let output = self.command(arguments).output().unwrap();
            let [stdout, stderr] =
                [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
            let stderr: String = stderr.lines().map(|line| format!("stderr|{line}\n")).collect();
            format!(
                "$ bolt {arguments}\n{stdout}{stderr}status {}\n",
                output.status.code().unwrap()
            )
        };
        commands.iter().map(run).collect::<Vec<_>>().join("\n")
    }
}
