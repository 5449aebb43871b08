"""Fixtures that give each test a MinCompute project of its own. Copy this file beside your tests.

MINCOMPUTE_ENDPOINT names a running server; otherwise MINCOMPUTE_JAR is started once for the session.
"""

import json
import os
import subprocess
import urllib.error
import urllib.request
import uuid
from collections.abc import Iterator
from datetime import datetime, timedelta, timezone
from pathlib import Path
from typing import Any
from urllib.parse import quote, urlencode

import pytest
from odps import ODPS, options
from odps.models import Instance

READY = "MinCompute ready on "


class Project:
    """One project, through the control API."""

    def __init__(self, endpoint: str) -> None:
        self.endpoint = endpoint
        self.name = f"test_{uuid.uuid4().hex[:16]}"

    def job(self, instance: Instance) -> dict[str, Any]:
        """The job's inputBytes, complexity, feeUsd and scans."""
        answer: dict[str, Any] = self.call("GET", f"/jobs/{instance.id}")
        return answer

    def refusals(self) -> list[dict[str, str]]:
        """Each call that a limit refused, even if the client retried it."""
        return [event for event in self.call("GET", "/events") if event["kind"] == "limit"]

    def load(self, table: str, file: Path, partition: str = "") -> None:
        query = urlencode({"format": file.suffix[1:], "partition": partition})
        self.call("POST", f"/tables/{table}/rows?{query}", file.read_bytes())

    def declare_size(self, table: str, **size: Any) -> None:
        """Takes bytes or columns, and optionally partition."""
        self.call("PUT", f"/tables/{table}/size", size)

    def advance_clock(self, time: timedelta) -> None:
        self.call("POST", "/clock", {"advance": f"PT{time.total_seconds():f}S"})

    def set_clock(self, time: datetime) -> None:
        self.call("POST", "/clock", {"set": time.astimezone(timezone.utc).isoformat()})

    def snapshot(self, name: str) -> None:
        self.call("PUT", f"/snapshots/{quote(name, safe='')}")

    def restore(self, name: str) -> None:
        self.call("POST", f"/snapshots/{quote(name, safe='')}/restore")

    def inject(self, operation: str, action: str, **rule: Any) -> None:
        self.call("POST", "/faults", {"operation": operation, "action": action, **rule})

    def call(self, method: str, path: str, body: dict[str, Any] | bytes = b"") -> Any:
        request = urllib.request.Request(
            f"{self.endpoint}/_mincompute/projects/{self.name}{path}",
            body if isinstance(body, bytes) else json.dumps(body).encode(),
            {"Content-Type": "application/octet-stream"},
            method=method,
        )
        try:
            with urllib.request.urlopen(request) as answer:
                return json.load(answer)
        except urllib.error.HTTPError as refusal:
            raise RuntimeError(json.load(refusal)["Message"]) from None


@pytest.fixture(scope="session")
def mincompute_endpoint() -> Iterator[str]:
    if running := os.environ.get("MINCOMPUTE_ENDPOINT"):
        yield running
        return
    jar = os.environ.get("MINCOMPUTE_JAR", "mincompute.jar")
    command = ["java", "-jar", jar, "serve", "--port=0", "--stop-with-input"]
    # Leaving the block closes the server's input, and so does the death of this process.
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as server:
        assert server.stdout
        for line in server.stdout:
            if line.startswith(READY):
                yield line.removeprefix(READY).strip()
                return
        pytest.fail(f"{jar} did not start; MINCOMPUTE_JAR gives its path")


@pytest.fixture
def project(mincompute_endpoint: str) -> Iterator[Project]:
    created = Project(mincompute_endpoint)
    yield created
    created.call("DELETE", "")


@pytest.fixture
def odps(project: Project) -> ODPS:
    options.logview_host = project.endpoint
    return ODPS("test-id", "test-secret", project=project.name, endpoint=project.endpoint)
