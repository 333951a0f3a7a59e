"""The package's declarations against the C headers."""

import ctypes
import re
import subprocess

import libflex
from libflex import _handle, _library, _structs

KINDS = {"void": "void", "int32_t": "i32", "uint32_t": "u32", "int64_t": "i64", "uint64_t": "u64"}
KINDS["flex_move"] = "u64"
KINDS["double"] = "f64"


def headers(root):
    text = "".join(path.read_text() for path in (root / "include" / "flex").glob("*.h"))
    return re.sub(r"/\*.*?\*/", "", text, flags=re.S)


def kind_of(declaration):
    if "flex_error *" in declaration:
        return "error"
    return "ptr" if "*" in declaration else KINDS[declaration.split()[0]]


def test_every_function_is_declared_as_the_headers_have_it(root):
    found = {}
    for result, name, arguments in re.findall(
        r"^FLEX_API ([^(;]+?)flex_(\w+)\(([^)]*)\);", headers(root), flags=re.M
    ):
        kinds = [kind_of(argument) for argument in arguments.split(",") if argument != "void"]
        found[name] = " ".join(["text" if "char" in result else kind_of(result), *kinds])
    assert found == _library.PROTOTYPES
    assert all(_library.SHORT[name] for name in found)


def test_structs_have_the_compilers_layout(compile_c, tmp_path):
    checks = []
    for struct in _structs.Struct.__subclasses__():
        name = "flex" + re.sub("[A-Z]", lambda upper: "_" + upper[0].lower(), struct.__name__)
        if struct is not _structs.Hooks:  # The package gives only the first of the hooks.
            checks.append(f"sizeof({name}) == {ctypes.sizeof(struct)}")
        for field, kind in struct._fields_:
            checks.append(f"offsetof({name}, {field}) == {getattr(struct, field).offset}")
            checks.append(f"sizeof((({name} *)0)->{field}) == {ctypes.sizeof(kind)}")
    for name, value in vars(_structs).items():
        if name.isupper() and isinstance(value, int):
            checks.append(f"FLEX_{name} == {value}U")
    source = tmp_path / "layout.c"
    source.write_text(
        "#include <flex/flex.h>\n#include <flex/rules.h>\n"
        + "".join(f'_Static_assert({check}, "{check}");\n' for check in checks)
        + "int main(void) { return 0; }\n"
    )
    assert subprocess.run([compile_c(source)]).returncode == 0


def test_every_error_code_has_its_exception(root):
    codes = re.findall(r"FLEX_ERROR_(\w+) = (-\d+)", headers(root))
    assert {int(code) for name, code in codes if name != "BUFFER"} == set(_handle.ERROR_CLASSES)


def test_the_wheel_would_hold_every_module(root):
    folder = root / "bindings" / "python"
    listed = set(re.findall(r"'libflex/(.+?)'", (folder / "meson.build").read_text()))
    assert listed == {path.name for path in (folder / "libflex").iterdir() if path.is_file()}


def test_only_three_modules_are_public(root):
    modules = {path.stem for path in (root / "bindings/python/libflex").glob("[!_]*.py")}
    assert modules == {"errors", "gym", "pettingzoo"}
    assert all(hasattr(libflex, name) for name in libflex.__all__)


def test_importing_loads_nothing_heavy(python):
    loaded = python("-c", "import sys, libflex; print(*sys.modules)").split()
    assert not {"numpy", "gymnasium", "concurrent.futures", "dataclasses"} & set(loaded)
