"""Builds the packages of one platform into dist/: an archive, a wheel and npm packages. Publishes nothing.

    python3 .ci/package.py [RUST_TARGET]

Needs Python 3.11, maturin and npm.
"""

import json
import shutil
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

PROJECT = Path(__file__).resolve().parent.parent
DIST = PROJECT / "dist"
MANIFEST = tomllib.loads((PROJECT / "Cargo.toml").read_text(encoding="utf-8"))
VERSION: str = MANIFEST["workspace"]["package"]["version"]
BINARIES: list[str] = [binary["name"] for binary in MANIFEST["bin"]]
DOCUMENTS = ["README.md", "README.zh.md", "LICENSE"]

# Rust's names for a system and a processor, and Node's.
SYSTEMS = {"linux": "linux", "darwin": "darwin", "windows": "win32"}
PROCESSORS = {"x86_64": "x64", "aarch64": "arm64"}
NPM_PLATFORMS = ["linux-x64", "linux-arm64", "darwin-x64", "darwin-arm64", "win32-x64"]


def run(program: str, *arguments: str | Path) -> str:
    command = [shutil.which(program) or sys.exit(f"{program} is not installed"), *arguments]
    return subprocess.run(command, cwd=PROJECT, check=True, stdout=subprocess.PIPE, text=True).stdout.strip()


def fill(folder: Path, files: list[Path]) -> Path:
    folder.mkdir(parents=True, exist_ok=True)
    for file in files:
        shutil.copy(file, folder)
    return folder


def build_archive(work: Path, target: str, binaries: list[Path]) -> None:
    name = f"dsh-mend-{VERSION}-{target}"
    folder = fill(work / name, binaries + [PROJECT / document for document in [*DOCUMENTS, "CHANGELOG.md"]])
    shutil.copytree(PROJECT / "docs", folder / "docs")
    run("cargo", "run", "--quiet", "--locked", "--example", "generate", "--", folder)
    shutil.make_archive(str(DIST / name), "zip" if "windows" in target else "gztar", work, name)


def pack(folder: Path, fields: dict[str, object]) -> None:
    common = {
        "name": folder.name,
        "version": VERSION,
        "description": MANIFEST["package"]["description"],
        "license": "MIT",
    }
    fill(folder, [PROJECT / document for document in DOCUMENTS])
    (folder / "package.json").write_text(json.dumps(common | fields, indent=2), encoding="utf-8")
    run("npm", "pack", "--silent", "--pack-destination", DIST, folder)


def build_npm(work: Path, target: str, suite: Path) -> None:
    system = next(node for rust, node in SYSTEMS.items() if rust in target)
    processor = PROCESSORS[target.split("-")[0]]
    carrier = fill(work / f"dsh-mend-{system}-{processor}" / "bin", [suite]).parent
    pack(carrier, {"os": [system, "android"] if system == "linux" else [system], "cpu": [processor]})

    front = fill(work / "dsh-mend", [PROJECT / "crates/cli/npm/launch.cjs"])
    for name in BINARIES:
        (front / f"{name}.cjs").write_bytes(f"#!/usr/bin/env node\nrequire('./launch.cjs')('{name}')\n".encode())
    carriers = {f"dsh-mend-{platform}": VERSION for platform in NPM_PLATFORMS}
    pack(front, {"bin": {name: f"{name}.cjs" for name in BINARIES}, "optionalDependencies": carriers})


def main() -> None:
    # Without a target, the build is the one that `cargo build --release` has already made.
    chosen = ["--target", sys.argv[1]] if sys.argv[1:] else []
    target = chosen[1] if chosen else run("rustc", "--print", "host-tuple")
    # A static binary runs on any Linux, so its wheel carries both kinds of tag.
    tags = ["--compatibility", "manylinux_2_17", "musllinux_1_1"] if "musl" in target else []
    run("maturin", "build", "--release", "--locked", "--out", DIST, *chosen, *tags)
    built = PROJECT.joinpath("target", *chosen[1:], "release")
    binaries = [built / (name + ".exe" * ("windows" in target)) for name in BINARIES]
    with tempfile.TemporaryDirectory() as work:
        build_archive(Path(work), target, binaries)
        build_npm(Path(work), target, binaries[0])
    print(*sorted(file.name for file in DIST.iterdir()), sep="\n")


main()
