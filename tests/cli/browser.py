"""Headless Chromium, driven through ChromeDriver."""

import base64
import json
import os
import re
import shutil
import subprocess
import threading
import urllib.request
from pathlib import Path
from typing import Any

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
DRIVER = shutil.which("chromedriver")
FLAGS = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
         "--disable-component-update", "--disable-sync", "--disable-dev-shm-usage", "--window-size=1000,800",
         "--host-resolver-rules=MAP * ~NOTFOUND", *(["--no-sandbox"] if os.geteuid() == 0 else [])]


class Browser:
    def __init__(self) -> None:
        self.driver = subprocess.Popen([DRIVER, "--port=0"], stdout=subprocess.PIPE, text=True)
        port = next(found[1] for line in self.driver.stdout if (found := re.search(r"successfully on port (\d+)", line)))
        threading.Thread(target=self.driver.stdout.read, daemon=True).start()
        self.address = f"http://127.0.0.1:{port}/session"
        wishes = {"goog:chromeOptions": {"binary": CHROMIUM, "args": FLAGS},
                  "goog:loggingPrefs": {"browser": "ALL", "performance": "ALL"}}
        try:
            self.address += "/" + self.call("", {"capabilities": {"alwaysMatch": wishes}})["sessionId"]
        except OSError:
            self.driver.terminate()
            raise

    def close(self) -> None:
        self.call("", method="DELETE")
        self.driver.terminate()
        self.driver.wait()

    def call(self, path: str, body: dict | None = None, method: str | None = None) -> Any:
        request = urllib.request.Request(self.address + path, None if body is None else json.dumps(body).encode(), method=method)
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request, timeout=120) as reply:
            return json.load(reply)["value"]

    def open(self, page: Path) -> None:
        """Forgets what earlier pages logged."""
        self.call("/url", {"url": "about:blank"})
        self.console()
        self.requests()
        self.call("/url", {"url": page.as_uri()})

    def evaluate(self, expression: str) -> Any:
        """Waits for the value if it is a promise."""
        return self.call("/execute/sync", {"script": f"return ({expression})", "args": []})

    def texts(self, selector: str) -> list[str]:
        return self.evaluate(f"[...document.querySelectorAll({selector!r})].map(node => node.textContent)")

    def click(self, selector: str) -> None:
        self.call(f"/element/{self.find(selector)}/click", {})

    def press(self, selector: str, keys: str) -> None:
        self.call(f"/element/{self.find(selector)}/value", {"text": keys})

    def find(self, selector: str) -> str:
        return next(iter(self.call("/element", {"using": "css selector", "value": selector}).values()))

    def console(self) -> list[str]:
        return [entry["message"] for entry in self.call("/se/log", {"type": "browser"})]

    def requests(self) -> list[str]:
        events = [json.loads(entry["message"])["message"] for entry in self.call("/se/log", {"type": "performance"})]
        return [event["params"]["request"]["url"] for event in events if event["method"] == "Network.requestWillBeSent"]

    def screenshot(self, path: Path) -> None:
        path.write_bytes(base64.b64decode(self.call("/screenshot")))
