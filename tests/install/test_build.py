"""The Dockerfile, read without a Docker engine."""

import re
import shlex
import tomllib

from packaging.requirements import Requirement

from tests.support.programs import ROOT

TOOLS = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["build-system"]["requires"]
BUILD, IMAGE = re.split(
    r"^FROM .*", (ROOT / "Dockerfile").read_text().replace("\\\n", ""), flags=re.MULTILINE
)[1:]


def test_the_image_fetches_nothing_unpinned_even_to_build_with():
    steps = " && ".join(re.findall(r"^RUN (.*)", BUILD, re.MULTILINE)).split("&&")
    tools, wheels, install = (shlex.split(step) for step in steps if "/pip " in step)
    for fetching in (tools, wheels):
        assert fetching[fetching.index("--constraint") + 1] == "/source/constraints.txt"
    pinned = re.findall(r"^(\S+)==", (ROOT / "constraints.txt").read_text(), re.MULTILINE)
    assert {Requirement(tool).name for tool in TOOLS} <= set(tools) & set(pinned)
    assert wheels[0] == tools[0] != install[0]
    assert "--no-build-isolation" in wheels
    assert "--no-index" in install


def test_the_images_data_folder_is_a_volume_that_its_user_owns():
    [folder] = re.findall(r"ICEHOUSE_DATA_DIR=(\S+)", IMAGE)
    # Some builders drop whatever is done to a folder after it has become a volume.
    before, _after = IMAGE.split(f"\nVOLUME {folder}\n")
    assert f"install -d -o icehouse -m 700 {folder}" in before
