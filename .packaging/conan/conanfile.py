"""A Conan 2 recipe, which packages the checkout that it is in."""

import pathlib
import re

from conan import ConanFile
from conan.tools.cmake import CMake, CMakeToolchain, cmake_layout
from conan.tools.files import copy


class WindupRecipe(ConanFile):
    name: str = "windup"
    description: str = "Game skills and cooldowns"
    license: str = "MIT"
    package_type: str = "header-library"
    settings: tuple[str, ...] = ("os", "arch", "compiler", "build_type")
    options: dict[str, list[bool]] = {"json": [True, False], "fmt": [True, False]}
    default_options: dict[str, bool] = {"json": False, "fmt": False}

    def _checkout(self) -> pathlib.Path:
        return pathlib.Path(self.recipe_folder).resolve().parents[1]

    def set_version(self) -> None:
        text = (self._checkout() / "include/windup/core/version.hpp").read_text()
        self.version = re.findall(r'version = "(.*)"', text)[0]

    def export_sources(self) -> None:
        folders = (".cmake", "include", "examples/cli", "examples/bindings/c", "docs/schema")
        for name in ("CMakeLists.txt", "LICENSE", *(f"{folder}/*" for folder in folders)):
            copy(self, name, str(self._checkout()), self.export_sources_folder, excludes="build/*")

    def requirements(self) -> None:
        if self.options.json:
            self.requires("nlohmann_json/[>=3.10.5 <4]")
        if self.options.fmt:
            self.requires("fmt/[>=8.0.1]")

    def package_id(self) -> None:
        self.info.clear()

    def layout(self) -> None:
        cmake_layout(self)

    def generate(self) -> None:
        CMakeToolchain(self).generate()

    def package(self) -> None:
        cmake = CMake(self)
        cmake.configure(variables={"WINDUP_PROGRAM": "OFF"})
        cmake.install()

    def package_info(self) -> None:
        # A package that Conan generates would lack windup::compiled, so windup's own is used.
        self.cpp_info.set_property("cmake_find_mode", "none")
        self.cpp_info.builddirs = ["share/cmake/windup"]
        self.cpp_info.bindirs = []
        self.cpp_info.libdirs = []
