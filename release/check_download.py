"""`python -m release.check_download PROGRAM`: runs a built download's commands, away from the checkout."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.request import ProxyHandler, build_opener

import typer


def check_download(program: Path) -> None:
    with TemporaryDirectory() as folder:
        daifugo, environment = program.absolute(), os.environ | {"DAIFUGO_HOME": folder}

        def run(*arguments: str) -> str:
            return subprocess.check_output([daifugo, *arguments], cwd=folder, env=environment, text=True)

        if "6121: prime" not in run("demo", "--lang", "en"):
            sys.exit("The demo was not refereed.")
        checks = {line["check"]: line for line in map(json.loads, run("doctor", "--json", "--lang", "ja").splitlines())}
        if checks["read"]["cards"] != ["6S", "QH", "AD"] or not all(checks["versions"]["packages"].values()):
            sys.exit(f"The doctor found a fault: {checks}")
        # A builder may have no voice, but the speaker must start and find its own modules.
        if re.search("exit status|No module", checks["voices"]["cause"] or ""):
            sys.exit(f"The speaker does not start: {checks['voices']}")

        serve = [str(daifugo), "serve", "--host", "127.0.0.1", "--port", "0", "--json"]
        with subprocess.Popen(serve, cwd=folder, env=environment, stdout=subprocess.PIPE) as server:
            try:
                assert server.stdout
                address = json.loads(server.stdout.readline())["overlay"]
                with build_opener(ProxyHandler({})).open(address, timeout=30) as page:
                    if b"<script" not in page.read():
                        sys.exit("The spectators' page was not served.")
            finally:
                server.terminate()
    print("The download referees the demo, passes the doctor and serves a page.")


if __name__ == "__main__":
    typer.run(check_download)
