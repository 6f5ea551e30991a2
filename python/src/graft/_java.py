"""Finds a Java that can run Graft, and runs Graft's launcher on it."""

import os
import shutil
import signal
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from graft._errors import JavaError

_VECTOR_MODULE = "jdk.incubator.vector"
_OLDEST = 17
_ADVICE = """\
Install one, and name its folder in JAVA_HOME if it is not on the PATH:
  conda install -c conda-forge openjdk        any system; needs no administrator
  sudo apt install default-jre-headless       Debian 12, Ubuntu 24.04
  brew install --cask temurin                 macOS
  winget install EclipseAdoptium.Temurin.21.JRE
or download one from https://adoptium.net."""


def command(*arguments: str) -> tuple[list[str], dict[str, str]]:
    """The launcher's command line, and its environment."""
    package = Path(__file__).resolve().parent
    home = package / "_dist"
    scripts = home / "bin"
    if not home.exists():
        # An editable install.
        home = package.parents[2] / "app/target"
        scripts = home.parent / "src/main/dist/bin"
    environment = {**os.environ, "GRAFT_HOME": str(home), "JAVA_HOME": str(_java_home())}
    if os.name == "nt":
        return [str(scripts / "graft.cmd"), *arguments], environment
    # The launcher needs the system's tools, also where a service runs without a PATH.
    environment["PATH"] = os.pathsep.join([*os.get_exec_path(), os.defpath])
    return ["bash", str(scripts / "graft"), *arguments], environment


def _java_home() -> Path:
    unfit = []
    for java in _candidates():
        home, version, modules = _describe(java)
        if version >= _OLDEST and _VECTOR_MODULE in modules:
            return home
        fault = "lacks that module" if version >= _OLDEST else "is too old, or does not run"
        unfit.append(f"{java} {fault}")
    found = "; ".join(dict.fromkeys(unfit)) or "none was found"
    raise JavaError(
        f"Graft needs Java {_OLDEST} or newer with the module {_VECTOR_MODULE}, and {found}.\n"
        + _ADVICE
    )


def _candidates() -> Iterator[Path]:
    # A notebook's kernel often runs in a conda environment that nobody activated.
    conda = [Path(sys.prefix, "lib/jvm/bin"), Path(sys.prefix, "Library/lib/jvm/bin")]
    chosen = [Path(os.environ["JAVA_HOME"], "bin")] if os.environ.get("JAVA_HOME") else []
    for folder in [*chosen, None, *conda]:
        if java := shutil.which("java", path=folder):
            yield Path(java)


def _describe(java: Path) -> tuple[Path, int, str]:
    """A Java's folder, its major version or 0, and the names of its modules."""
    home = java.resolve().parent.parent
    release = _properties(_text(home / "release"))
    if "MODULES" in release:
        version, modules = release.get("JAVA_VERSION", ""), release["MODULES"]
    else:
        # The stubs of macOS and of version managers can only be asked, which takes longer.
        asked = subprocess.run(
            [java, "-XshowSettings:properties", "--list-modules"],
            capture_output=True,
            text=True,
            errors="replace",
        )
        settings = _properties(asked.stderr)
        home = Path(settings.get("java.home", home))
        version, modules = settings.get("java.version", ""), asked.stdout
    major = version.replace("-", ".").partition(".")[0]
    return home, int(major) if major.isdigit() else 0, modules


def _text(file: Path) -> str:
    return file.read_text(errors="replace") if file.is_file() else ""


def _properties(text: str) -> dict[str, str]:
    pairs = (line.partition("=") for line in text.splitlines())
    return {key.strip(): value.strip(' "') for key, _, value in pairs}


def main() -> None:
    """The `graft` command."""
    try:
        line, environment = command(*sys.argv[1:])
    except JavaError as error:
        sys.exit(f"graft: {error}")
    if os.name == "nt":
        sys.exit(subprocess.call(line, env=environment))
    # Python ignores this signal, and the launcher would inherit that.
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    os.execvpe(line[0], line, environment)
