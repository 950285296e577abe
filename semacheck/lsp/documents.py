"""The open files, and the checks that keep their diagnostics current."""

from __future__ import annotations

import asyncio
import os
from typing import Any

from lsprotocol import types as lsp
from pygls.lsp.server import LanguageServer
from pygls.uris import to_fs_path

from semacheck.diagnostics.findings import Finding
from semacheck.driver import jobs
from semacheck.driver.report import Report
from semacheck.errors import UsageError
from semacheck.lsp import conversion
from semacheck.lsp.conversion import Converter
from semacheck.lsp.messages import Request
from semacheck.lsp.session import Session
from semacheck.project.workspace import Workspace, repository_around
from semacheck.source.files import normalised, stamp_of


class Document:
    def __init__(self, uri: str) -> None:
        self.uri = uri
        self.path = to_fs_path(uri) or f"<{uri}>"
        self.real_path = os.path.realpath(self.path)
        self.session = Session(self.path)
        self.text = ""
        self.version = 0
        self.check: asyncio.Task[None] | None = None
        self.report = Report((self.path,))
        self.headers: set[str] = set()  # Real paths.
        self.shown: list[tuple[Finding, lsp.Diagnostic]] = []
        self.inactive: set[int] = set()

    @property
    def lines(self) -> list[str]:
        return self.text.split("\n")

    @property
    def is_current(self) -> bool:
        return self.check is not None and self.check.done()

    async def settled(self) -> None:
        while self.check is not None and not self.check.done():
            await asyncio.wait([self.check])


class Documents:
    def __init__(self, server: LanguageServer, flags: list[str]) -> None:
        self._server = server
        self._flags = flags
        self._workspace = Workspace(flags)
        self._stamps: dict[str, tuple[int, int]] = {}
        self.open: dict[str, Document] = {}

    @property
    def converter(self) -> Converter:
        encoding = self._server.workspace.position_encoding or "utf-16"
        return Converter(str(getattr(encoding, "value", encoding)))

    def forget_settings(self) -> None:
        self._workspace, self._stamps = Workspace(self._flags), {}
        jobs.checker_for.cache_clear()

    def change(self, uri: str, text: str, version: int) -> None:
        document = self.open[uri] = self.open.get(uri) or Document(uri)
        document.text, document.version = normalised(text.removeprefix("\ufeff")), version
        self.recheck([document, *self._includers(document, True)])

    def close(self, uri: str) -> None:
        document = self.open.pop(uri, None)
        if document is not None:
            if document.check is not None:
                document.check.cancel()
            document.session.close()
            self._server.text_document_publish_diagnostics(lsp.PublishDiagnosticsParams(uri, []))
            included = [one for one in self.open.values() if one.real_path in document.headers]
            self.recheck(self._includers(document, True) + included)

    def _includers(self, header: Document, counts_unknown: bool) -> list[Document]:
        """Until a file has been checked, it may include anything."""
        return [
            one
            for one in self.open.values()
            if one is not header
            and (header.real_path in one.headers or (counts_unknown and not one.report.targets))
        ]

    def recheck(self, documents: list[Document]) -> None:
        for document in documents:
            if document.check is not None:
                document.check.cancel()
            document.check = asyncio.create_task(self._check(document))

    async def ask(self, document: Document, kind: str, line: int = 0, column: int = 0) -> list[Any]:
        if any(stamp_of(path) != stamp for path, stamp in self._stamps.items()):
            self.forget_settings()
        try:
            root = repository_around(os.path.dirname(document.path), self._root(document))
            flags = self._workspace.flags_for(document.path, root)
        finally:
            self._stamps = {path: stamp_of(path) for path in self._workspace.read_files}
        unsaved = {one.real_path: one.text for one in self.open.values() if one is not document}
        request = Request(0, kind, (), document.text, unsaved, line, column)
        values = await document.session.ask(request, flags)
        if kind == "check":
            document.report = jobs.checker_for(flags).combined([report for report, _ in values])
        return values

    def _root(self, document: Document) -> str:
        root = self._server.workspace.root_path or ""
        return root if document.path.startswith(root + os.sep) else ""

    async def _check(self, document: Document) -> None:
        try:
            values = await self.ask(document, "check")
        except (UsageError, OSError) as error:
            document.shown = []
            self._send(document, [conversion.failure(str(error))])
            return
        document.headers = set(map(os.path.realpath, document.report.headers))
        inactive, document.inactive = document.inactive, set.intersection(*(v[1] for v in values))
        # A header is judged as its includers see it, once they have seen its latest text.
        if all(one.is_current for one in self._includers(document, False)):
            self._publish(document)
        for header in self.open.values():
            if (
                header.real_path in document.headers
                and header is not document
                and header.is_current
            ):
                self._publish(header)
        tokens = getattr(self._server.client_capabilities.workspace, "semantic_tokens", None)
        if inactive != document.inactive and tokens is not None and tokens.refresh_support:
            self._server.workspace_semantic_tokens_refresh(None)

    def _publish(self, document: Document) -> None:
        converter, path, lines = self.converter, document.path, document.lines
        includers = self._includers(document, False)
        found = [
            (finding, one.report)
            for one in includers
            for finding in one.report.findings
            if finding.place is not None and conversion.is_in(finding.place, path)
        ]
        if not includers:
            found = [(finding, document.report) for finding in document.report.findings]
        unique = {finding.fault: (finding, report) for finding, report in found}
        document.shown = [(f, converter.diagnostic(f, r, path, lines)) for f, r in unique.values()]
        remarks = [] if includers else converter.remarks(document.report, path, lines)
        self._send(document, [shown for _, shown in document.shown] + remarks)

    def _send(self, document: Document, diagnostics: list[lsp.Diagnostic]) -> None:
        parameters = lsp.PublishDiagnosticsParams(document.uri, diagnostics, document.version)
        self._server.text_document_publish_diagnostics(parameters)
