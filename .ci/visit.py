"""Starts the installed app on a free loopback port, and asks for each screen and a sheet."""

import re
import subprocess
import sys
from urllib.request import ProxyHandler, build_opener

command = [sys.executable, "-m", "dominosa", "app", "--port", "0", "--no-open"]
with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as app:
    try:
        address = re.search(r"http://\S+/", app.stdout.readline())[0]

        def fetch(path):
            return build_opener(ProxyHandler({})).open(address + path, timeout=120).read()

        for screen in ("", "make", "book", "solve", "figures", "table"):
            for file in re.findall(r'(?:src|href)="/(_/[^"]+)"', fetch(screen).decode()):
                assert fetch(file), file
        assert fetch("sheet.pdf?count=2&level=easy&seed=1").startswith(b"%PDF")
    finally:
        app.terminate()
