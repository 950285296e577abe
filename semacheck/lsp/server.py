"""The requests and notifications of the protocol."""

from __future__ import annotations

from typing import Any, Final

from lsprotocol import types as lsp
from pygls.lsp.server import LanguageServer

import semacheck
from semacheck.errors import UsageError
from semacheck.lsp.conversion import uri_of
from semacheck.lsp.documents import Documents
from semacheck.lsp.queries import MAX_COMPLETIONS

_WATCHED: Final = "**/*.{h,hh,hpp,hxx,cuh,inc,cl,hip,def,toml,json,txt}"


def make_server(flags: list[str]) -> tuple[LanguageServer, Documents]:
    server = LanguageServer("semacheck", semacheck.__version__, lsp.TextDocumentSyncKind.Full)
    documents = Documents(server, flags)
    _follow_files(server, documents)
    _answer_queries(server, documents)
    _answer_from_checks(server, documents)
    return server, documents


def _follow_files(server: LanguageServer, documents: Documents) -> None:
    @server.feature(lsp.INITIALIZED)
    def initialized(params: lsp.InitializedParams) -> None:
        watching = getattr(server.client_capabilities.workspace, "did_change_watched_files", None)
        if watching is not None and watching.dynamic_registration:
            options = lsp.DidChangeWatchedFilesRegistrationOptions(
                [lsp.FileSystemWatcher(_WATCHED)]
            )
            wish = lsp.Registration("files", lsp.WORKSPACE_DID_CHANGE_WATCHED_FILES, options)
            server.client_register_capability(lsp.RegistrationParams([wish]))

    @server.feature(lsp.TEXT_DOCUMENT_DID_OPEN)
    def opened(params: lsp.DidOpenTextDocumentParams) -> None:
        file = params.text_document
        documents.forget_settings()
        documents.change(file.uri, file.text, file.version)

    @server.feature(lsp.TEXT_DOCUMENT_DID_CHANGE)
    def changed(params: lsp.DidChangeTextDocumentParams) -> None:
        file = params.text_document
        if params.content_changes:
            documents.change(file.uri, params.content_changes[-1].text, file.version)

    @server.feature(lsp.TEXT_DOCUMENT_DID_CLOSE)
    def closed(params: lsp.DidCloseTextDocumentParams) -> None:
        documents.close(params.text_document.uri)

    @server.feature(lsp.TEXT_DOCUMENT_DID_SAVE)
    @server.feature(lsp.WORKSPACE_DID_CHANGE_WATCHED_FILES)
    def saved(params: object) -> None:
        documents.forget_settings()
        documents.recheck(list(documents.open.values()))


def _answer_queries(server: LanguageServer, documents: Documents) -> None:
    async def query(kind: str, uri: str, position: lsp.Position) -> Any:
        document = documents.open.get(uri)
        if document is None or position.line >= len(document.lines):
            return None
        column = documents.converter.column(document.lines[position.line], position.character)
        try:
            values = await documents.ask(document, kind, position.line + 1, column)
        except (UsageError, OSError):  # The check shows it.
            return None
        return values[0] if values else None

    @server.feature(lsp.TEXT_DOCUMENT_HOVER)
    async def hover(params: lsp.HoverParams) -> lsp.Hover | None:
        text = await query("hover", params.text_document.uri, params.position)
        return lsp.Hover(lsp.MarkupContent(lsp.MarkupKind.Markdown, text)) if text else None

    @server.feature(lsp.TEXT_DOCUMENT_DEFINITION)
    async def definition(params: lsp.DefinitionParams) -> lsp.Location | None:
        found = await query("definition", params.text_document.uri, params.position)
        if found is None:
            return None
        start, end = [
            documents.converter.position(found.line, column, found.source_line)
            for column in (found.column, found.column + found.length)
        ]
        return lsp.Location(uri_of(found.path), lsp.Range(start, end))

    @server.feature(lsp.TEXT_DOCUMENT_COMPLETION, lsp.CompletionOptions(trigger_characters=["."]))
    async def completion(params: lsp.CompletionParams) -> lsp.CompletionList:
        found = await query("completions", params.text_document.uri, params.position) or []
        items = [
            lsp.CompletionItem(one.name, kind=lsp.CompletionItemKind[one.kind], detail=one.detail)
            for one in found
        ]
        return lsp.CompletionList(len(items) >= MAX_COMPLETIONS, items)

    @server.feature(lsp.TEXT_DOCUMENT_SIGNATURE_HELP, lsp.SignatureHelpOptions(["(", ","]))
    async def signature_help(params: lsp.SignatureHelpParams) -> lsp.SignatureHelp | None:
        found = await query("signature_help", params.text_document.uri, params.position)
        if found is None:
            return None
        signatures, index = found
        fitting = [n for n, one in enumerate(signatures) if len(one.parameters) > index]
        return lsp.SignatureHelp([*map(described, signatures)], [*fitting, 0][0], index)

    def described(signature: Any) -> lsp.SignatureInformation:
        parameters: list[lsp.ParameterInformation] = []
        units, end = documents.converter.units, signature.label.find("(")
        for text in signature.parameters:
            begin = signature.label.find(text, end)
            end = begin + len(text)
            span = (units(signature.label[:begin]), units(signature.label[:end]))
            parameters.append(lsp.ParameterInformation(span))
        return lsp.SignatureInformation(signature.label, signature.remarks or None, parameters)


def _answer_from_checks(server: LanguageServer, documents: Documents) -> None:
    @server.feature(
        lsp.TEXT_DOCUMENT_CODE_ACTION, lsp.CodeActionOptions([lsp.CodeActionKind.QuickFix])
    )
    async def code_actions(params: lsp.CodeActionParams) -> list[lsp.CodeAction]:
        document = documents.open.get(params.text_document.uri)
        if document is None:
            return []
        for one in list(documents.open.values()):
            await one.settled()
        first, last = params.range.start.line, params.range.end.line
        return [
            action
            for finding, shown in document.shown
            if shown.range.start.line <= last and first <= shown.range.end.line
            for action in documents.converter.actions(finding, shown, document.uri, document.path)
        ]

    @server.feature(
        lsp.TEXT_DOCUMENT_SEMANTIC_TOKENS_FULL, lsp.SemanticTokensLegend(["comment"], [])
    )
    async def inactive_regions(params: lsp.SemanticTokensParams) -> lsp.SemanticTokens:
        """Lines that no target compiles are given the look of comments."""
        data: list[int] = []
        if (document := documents.open.get(params.text_document.uri)) is not None:
            await document.settled()
            previous = 1
            for line, text in enumerate(document.lines, 1):
                if text and line in document.inactive:
                    data += [line - previous, 0, documents.converter.units(text), 0, 0]
                    previous = line
        return lsp.SemanticTokens(data)
