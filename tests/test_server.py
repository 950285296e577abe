import asyncio
import sys

import pytest
import pytest_lsp
from lsprotocol import types as lsp
from pytest_lsp import ClientServerConfig, LanguageClient, client_capabilities

pytestmark = pytest.mark.asyncio
CONFIG = ClientServerConfig(server_command=[sys.executable, "-m", "semacheck", "lsp"])


class Editor:
    def __init__(self, client, folder):
        self.client, self.folder = client, folder
        self.texts, self.versions = {}, {}

    async def start(self, encoding="utf-16"):
        capabilities = client_capabilities("visual-studio-code")
        capabilities.general = lsp.GeneralClientCapabilities(position_encodings=[encoding])
        capabilities.workspace = None
        params = lsp.InitializeParams(capabilities, root_uri=self.folder.as_uri())
        await self.client.initialize_session(params)

    def uri(self, name):
        return (self.folder / name).as_uri()

    def type(self, name, text):
        version = self.versions[name] = self.versions.get(name, 0) + 1
        self.texts[name] = text
        if version == 1:
            item = lsp.TextDocumentItem(self.uri(name), "c", version, text)
            self.client.text_document_did_open(lsp.DidOpenTextDocumentParams(item))
        else:
            file = lsp.VersionedTextDocumentIdentifier(version, self.uri(name))
            change = lsp.TextDocumentContentChangeWholeDocument(text)
            self.client.text_document_did_change(lsp.DidChangeTextDocumentParams(file, [change]))

    async def published(self, name):
        async with asyncio.timeout(60):
            while self.uri(name) not in self.client.diagnostics:
                await asyncio.sleep(0.01)
        return self.client.diagnostics.pop(self.uri(name))

    async def check(self, name, text):
        self.client.diagnostics.clear()
        self.type(name, text)
        return await self.published(name)

    def at(self, name, marker, shift=0):
        before = self.texts[name][: self.texts[name].index(marker) + shift].split("\n")
        position = lsp.Position(len(before) - 1, len(before[-1]))
        return {"text_document": lsp.TextDocumentIdentifier(self.uri(name)), "position": position}

    async def hover(self, *place):
        found = await self.client.text_document_hover_async(lsp.HoverParams(**self.at(*place)))
        return found and found.contents.value


@pytest_lsp.fixture(config=CONFIG)
async def client(lsp_client: LanguageClient):
    yield
    await lsp_client.shutdown_session()


@pytest.fixture
def editor(client, tmp_path):
    return Editor(client, tmp_path)


@pytest.mark.parametrize(("encoding", "start"), [("utf-8", 34), ("utf-16", 31), ("utf-32", 30)])
async def test_ranges_follow_the_encoding(editor, encoding, start):
    await editor.start(encoding)
    [found] = await editor.check("k.cl", "\r\nkernel void k(void) { /* é😀 */nowhere; }\r\n")
    assert found.range == lsp.Range(lsp.Position(1, start), lsp.Position(1, start + 7))


async def test_all_targets_with_help_and_notes(editor):
    (editor.folder / "semacheck.toml").write_text('targets = ["gfx908", "gfx90a"]')
    await editor.start()
    text = """#define ADD(p) __builtin_amdgcn_global_atomic_fadd_f32(p, 1)
kernel void k(global float *v) { v[1] = ADD(v); if (get_local_id(0)) v[2] = 0; }
kernel void j(void) { if (get_local_id(0)) barrier(0); }"""
    error, warning = await editor.check("k.cl", text)
    assert "\non gfx908\nhelp: On gfx908" in error.message
    assert (warning.code, len(warning.related_information)) == ("-Wdivergent-barrier", 1)
    assert "Returns void on gfx908" in await editor.hover("k.cl", "__builtin")


async def test_only_the_last_edit_is_published(editor):
    await editor.start()
    padding = "".join(f"void f{n}(void) {{}}\n" for n in range(2000))
    await editor.check("k.cl", padding)
    for number in range(10):
        editor.type("k.cl", f"constant int c = missing{number};\n{padding}")
    params = await editor.client.wait_for_notification(lsp.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)
    assert (params.version, "missing9" in params.diagnostics[0].message) == (11, True)


async def test_unsaved_headers(editor):
    (editor.folder / "n.h").write_text("constant real n = 1;\n")
    await editor.start()
    text = (
        '#define real int\n#if 1\n#include "n.h"\n#endif\nkernel void k(global int *v) { *v = n; }'
    )
    assert not await editor.check("k.cl", text)
    assert not await editor.check("n.h", "constant real n = 1;\n")
    [in_header] = await editor.check("n.h", "constant real n = oops;\n")
    [at_include] = await editor.published("k.cl")
    assert "'oops'" in in_header.message
    assert (at_include.range.start.line, at_include.message[:7]) == (2, "In n.h:")
    header = lsp.TextDocumentIdentifier(editor.uri("n.h"))
    editor.client.text_document_did_close(lsp.DidCloseTextDocumentParams(header))
    assert not await editor.published("k.cl")


async def test_a_header_that_appears_later(editor):
    await editor.start()
    assert await editor.check("k.cl", '#include "late.h"\n')
    (editor.folder / "late.h").write_text("")
    assert not await editor.check("k.cl", '#include "late.h"\n\n')


async def test_hip_headers_are_kept_between_edits(editor):
    (editor.folder / "lib.h").write_text(
        "#include <hip/hip_runtime.h>\n#ifdef __GFX9__\nusing word = int;\n#endif\n"
        "template <class T> __device__ T twice(T x) { return x * 2; }\n"
    )
    await editor.start()
    kernel = '#include "lib.h"\n__global__ void k(int *v) { %s; }\n'
    assert not await editor.check("k.hip", kernel % "*v = twice(*v)")
    [instance] = await editor.check("k.hip", kernel % "twice(v)")
    assert (instance.range.start.line, "invalid operands" in instance.message) == (1, True)
    [split] = await editor.check("k.hip", kernel % "word w")
    assert split.message.endswith("on gfx1030, gfx1100, gfx1151, gfx1201")


async def test_quick_fix(editor):
    await editor.start()
    [found] = await editor.check("k.cl", "kernel void k(global int *data) { date[0] = 1; }")
    file = lsp.TextDocumentIdentifier(editor.uri("k.cl"))
    params = lsp.CodeActionParams(file, found.range, lsp.CodeActionContext([found]))
    [action] = await editor.client.text_document_code_action_async(params)
    assert list(action.edit.changes[file.uri]) == [lsp.TextEdit(found.range, "data")]


KERNEL = """#include "lib.h"
kernel void k(global Pair *pairs, float4 f) {
  int id = get_local_id(0);
  pairs[id].first = twice(f.x * SCALE);
#ifdef NEVER
  gone();
#endif
  __builtin_amdgcn_readlane(id,
}"""


@pytest.fixture
def library(editor):
    (editor.folder / "lib.h").write_text(
        "typedef struct { int first, second; } Pair;\n#define SCALE 2\n"
        "float twice(float x) { return 2 * x; }\n"
    )


async def test_hover(editor, library):
    await editor.start()
    editor.type("k.cl", KERNEL.replace("(id,", "(id, 0);"))
    assert await editor.hover("k.cl", "id]") == "```c\n__private int id\n```\n\nIt is divergent."
    assert "It is divergent" in await editor.hover("k.cl", "id =")
    assert (
        await editor.hover("k.cl", "* SC") == "```c\nfloat\n```\n\nIt is uniform in the work-group."
    )
    assert "#define SCALE 2" in await editor.hover("k.cl", "SCALE")
    assert "GPUs: every GPU" in await editor.hover("k.cl", "readlane")
    assert await editor.hover("k.cl", "gone") is None


async def test_definition(editor, library):
    await editor.start()
    editor.type("k.cl", KERNEL)
    wanted = {"twice": 2, "SCALE": 1, "first": 0, "Pair": 0, "lib.h": 0}
    for marker, line in [*wanted.items(), ("id]", 2)]:
        params = lsp.DefinitionParams(**editor.at("k.cl", marker, 1))
        found = await editor.client.text_document_definition_async(params)
        file = "lib.h" if marker in wanted else "k.cl"
        assert (found.uri, found.range.start.line) == (editor.uri(file), line)


async def test_completion_and_signature_help(editor, library):
    async def labels(marker):
        params = lsp.CompletionParams(**editor.at("k.cl", marker, len(marker)))
        return [
            one.label for one in (await editor.client.text_document_completion_async(params)).items
        ]

    await editor.start()
    editor.type("k.cl", KERNEL)
    assert "get_local_size" in await labels("get_lo")
    assert "__builtin_amdgcn_readfirstlane" in await labels("__builtin_amdgcn_rea")
    assert await labels("pairs[id].") == ["first", "second"]
    params = lsp.SignatureHelpParams(**editor.at("k.cl", "(id,", 4))
    found = await editor.client.text_document_signature_help_async(params)
    assert ("readlane(" in found.signatures[0].label, found.active_parameter) == (True, 1)


async def test_inactive_regions(editor, library):
    await editor.start()
    editor.type("k.cl", KERNEL + "\n#ifdef __GFX9__\nconstant int some = 1;\n#endif\n")
    params = lsp.SemanticTokensParams(lsp.TextDocumentIdentifier(editor.uri("k.cl")))
    tokens = await editor.client.text_document_semantic_tokens_full_async(params)
    assert list(tokens.data) == [5, 0, 9, 0, 0]


async def test_half_typed_code(editor, library):
    await editor.start()
    for length in range(0, len(KERNEL), 7):
        found = await editor.check("k.cl", KERNEL[:length])
        assert not any("checker" in one.message for one in found)
    assert not await editor.check("k.cl", "")


async def test_wrong_settings_are_shown(editor):
    (editor.folder / "semacheck.toml").write_text("target = []")
    await editor.start()
    [found] = await editor.check("k.cl", "")
    assert "did you mean 'targets'" in found.message


async def test_python_strings(editor):
    await editor.start()
    [found] = await editor.check("host.py", '\nS = "//CL//\\nkernel void k(void) { oops; }"\n')
    assert found.range.start == lsp.Position(1, 35)
