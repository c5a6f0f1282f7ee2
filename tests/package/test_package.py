"""Installing from a clone, the library as callers see it, the unit file and the Debian package."""
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from product import EXAMPLE, ROOT, SOLUTION


def sh(command, **variables):
    clean = {name: value for name, value in os.environ.items() if not name.startswith("MAKE") and name != "BUILD"}
    done = subprocess.run(["bash", "-ec", command], text=True, capture_output=True, env=dict(clean, **variables))
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """Installed under a prefix, and staged with DESTDIR, from a copy of the sources that is then deleted."""
    top = tmp_path_factory.mktemp("installed")
    shutil.copytree(ROOT, top / "source", ignore=lambda folder, _: [".git", "build", "spool"] * (Path(folder) == ROOT))
    make = f"make -C {top}/source -j$(nproc) CC=gcc CFLAGS='-O1 -frecord-gcc-switches' LDFLAGS=-Wl,--build-id=0xfeedbeef"
    sh(f"{make} install PREFIX={top}/prefix")
    for stage in "edited", "untouched":
        sh(f"{make} install PREFIX=/usr DESTDIR={top}/{stage}")
    (top / "edited/etc/sudokud/sudokud.conf").write_text("threads = 1;\n")
    sh(f"{make} install PREFIX=/usr DESTDIR={top}/edited")
    for stage in "edited", "untouched":
        sh(f"{make} uninstall PREFIX=/usr DESTDIR={top}/{stage}")
    shutil.rmtree(top / "source")
    return top


def test_the_installed_command_runs_and_was_built_as_asked(installed):
    program = installed / "prefix/bin/sudokud"
    assert sh(f"echo {EXAMPLE} | {program} solve --config {installed}/prefix/etc/sudokud/sudokud.conf").startswith(SOLUTION)
    assert "feedbeef" in sh(f"readelf -n {program}") and "-O1" in sh(f"readelf -p .GCC.command.line {program}")


def test_the_installed_command_finds_its_helper_through_a_link(installed):
    assert f"Read as {EXAMPLE}" in sh(f"ln -s {installed}/prefix/bin/sudokud link; ./link solve {ROOT}/docs/examples/photo.jpg")


def test_uninstalling_leaves_only_an_edited_configuration(installed):
    assert sh(f"find {installed}/untouched ! -type d") == ""
    assert sh(f"find {installed}/edited ! -type d -exec cat {{}} +") == "threads = 1;\n"


@pytest.mark.parametrize("flags", ["$(pkg-config --cflags --libs sudokud)", "-static $(pkg-config --static --cflags --libs sudokud)"])
def test_the_c_example(installed, flags):
    lib = installed / "prefix/lib"
    output = sh(f"cc -std=c99 -pedantic -Wall -Werror {ROOT}/docs/examples/solve.c {flags} && ./a.out",
                PKG_CONFIG_PATH=f"{lib}/pkgconfig", LD_LIBRARY_PATH=str(lib))
    assert re.fullmatch(rf"{SOLUTION} unique 1\n[1-4]{{16}} multiple 288\n", output)


@pytest.mark.parametrize("listing", ["nm -D --defined-only {}/libsudokud.so", "nm -g --defined-only {}/libsudokud.a"])
def test_nothing_else_is_exported(installed, listing):
    names = set(re.findall(r" [^A] (\w+)", sh(listing.format(installed / "prefix/lib"))))
    assert names == set(re.findall(r"(sudokud_\w+)\(", (ROOT / "include/sudokud.h").read_text()))


def test_the_only_writable_globals_are_locks_and_the_tables_of_loaded_libraries(installed):
    writable = re.findall(r" O \.t?(?:data|bss)\s+\w+\s+(?:\.hidden )?(\S+)", sh(f"objdump -t {installed}/prefix/lib/libsudokud.a"))
    loaded = sh(rf"grep -rhoP 'DEFINE_LIBRARY\(\K\w+' {ROOT}/src").split()
    assert [name for name in writable if not name.startswith("mutex.") and name.removesuffix("_library") not in loaded] == []


def test_the_unit_is_sound_and_locked_down(installed):
    unit = installed / "prefix/lib/systemd/system/sudokud.service"
    sh(f"systemd-analyze verify --man=no --recursive-errors=no {unit}")
    sh(f"systemd-analyze security --offline=true --threshold=15 {unit}")


def test_the_packaged_daemon_answers_a_photograph():
    [package] = Path(os.environ["DEBS"]).glob("sudokud_*.deb")
    sh(f"dpkg-deb --extract {package} root; mkdir -p spool/inbox; cp {ROOT}/docs/examples/photo.jpg spool/inbox")
    sh("root/usr/bin/sudokud watch spool --once --settle 0")
    assert f"Read as {SOLUTION}" in sh("root/usr/bin/sudokud solve spool/outbox/photo.jpg.output.png")
    depends = sh(f"dpkg-deb --field {package} Depends")
    assert all(library in depends for library in ("liblept", "libseccomp", "libpoppler-glib", "libheif"))


def test_the_package():
    [package] = Path(os.environ["DEBS"]).glob("sudokud_*.deb")
    sh(f"lintian --fail-on error {package}")
    assert "/etc/sudokud/sudokud.conf" in sh(f"dpkg-deb --info {package} conffiles")
    script = sh(f"dpkg-deb --info {package} postinst")
    assert script.index("systemd-sysusers") < script.index("systemd-tmpfiles") < script.index("deb-systemd-invoke")
    assert sh(f"dpkg-deb --field {package} Version").strip() in (ROOT / "include/sudokud.h").read_text()
