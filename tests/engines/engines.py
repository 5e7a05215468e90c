"""Firefox and WebKitGTK, under Selenium."""

import os
import subprocess
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from selenium import webdriver

from tests.support.programs import program


@contextmanager
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox")
    options.add_argument("-headless")
    options.set_preference("intl.accept_languages", "en-GB")
    with webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver"))) as driver:
        yield driver


@contextmanager
def webkit():
    path = program("WebKitWebDriver")
    browsers = sorted(Path("/usr").glob("lib/*/webkit2gtk-4.*/MiniBrowser"))
    if not browsers:
        pytest.skip("WebKitGTK's MiniBrowser is missing (Debian: apt install webkit2gtk-driver)")
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(browsers[-1])
    options.add_argument("--automation")
    with _screen() as display, TemporaryDirectory() as settings:
        # This asks pages for reduced motion, whose frames would all be painted in software.
        Path(settings, "gtk-3.0").mkdir()
        Path(settings, "gtk-3.0/settings.ini").write_text("[Settings]\ngtk-enable-animations=0\n")
        variables = {
            "DISPLAY": display,
            "LANG": "C.UTF-8",
            "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
            "XDG_CONFIG_HOME": settings,
        }
        service = webdriver.WebKitGTKService(path, env=os.environ | variables)
        with webdriver.WebKitGTK(options, service) as driver:
            yield driver


@contextmanager
def _screen():
    """A display of its own, since WebKitGTK has no headless mode."""
    command = [program("Xvfb"), "-displayfd", "1", "-screen", "0", "1280x900x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as xvfb:
        try:
            yield f":{int(xvfb.stdout.readline())}"
        finally:
            xvfb.terminate()
