"""Builds the checkout with Maven, and puts the release's files in the package."""

import os
import shutil
import subprocess
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

# Where each file goes in `graft/_dist`, which is laid out as the release archive is.
FILES = {
    "app/src/main/dist/bin": "bin",
    "app/target/graft-app.jar": "graft-app.jar",
    "app/target/lib": "lib",
    "app/target/THIRD-PARTY.txt": "THIRD-PARTY.txt",
    "LICENSE": "LICENSE",
    "encoder/NOTICE.md": "encoder/NOTICE.md",
    "models/en/README.md": "models/en/README.md",
    "models/en-large/README.md": "models/en-large/README.md",
    "models/en-xl/README.md": "models/en-xl/README.md",
}


class Jars(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if Path(self.root, "src/graft/_dist").exists():
            return
        checkout = Path(self.root).parent
        # Maven's own run of the package's tests has just built the jars.
        if not os.environ.get("GRAFT_JARS_BUILT"):
            build(checkout)
        # An editable install runs the checkout's jars where they are.
        if version != "editable":
            folder = "src/graft/_dist" if self.target_name == "sdist" else "graft/_dist"
            for source, name in FILES.items():
                build_data["force_include"][str(checkout / source)] = f"{folder}/{name}"


def build(checkout: Path) -> None:
    maven = shutil.which("mvn")
    if maven is None or not (checkout / "pom.xml").exists():
        raise RuntimeError(
            "building graft-nlp needs the whole checkout, JDK 17 or newer, and Maven, as from"
            " 'apt install default-jdk maven' or 'conda install -c conda-forge openjdk maven'."
            " A wheel needs only Java"
        )
    options = ["-Prelease", "-Dmaven.test.skip", "-Dmaven.javadoc.skip", "-Dmaven.source.skip"]
    subprocess.run(
        [maven, "-B", "-q", "-pl", "app", "-am", *options, "package"],
        cwd=checkout,
        # Maven cannot open a checkout whose path is not ASCII in a locale that is.
        env={**os.environ, "LC_ALL": "C.UTF-8"},
        stdin=subprocess.DEVNULL,
        check=True,
    )
