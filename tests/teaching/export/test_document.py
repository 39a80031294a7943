from llk_judge.core.settings import make_settings
from llk_judge.teaching.export.document import as_html, as_markdown, as_tex
from llk_judge.teaching.export.statement import Statement


def test_users_text_stays_text():
    blocks = [Statement(make_settings(words=(r"\input{x}%", "<b>`&")), "en").output()]
    assert r"\texttt{\textbackslash{}input\{x\}\%}" in as_tex(blocks)
    assert "<code>&lt;b&gt;`&amp;</code>" in as_html(blocks)
    assert "`` <b>`& ``" in as_markdown(blocks)


def test_users_text_stays_text_in_a_listing():
    blocks = Statement(make_settings(words=("```", "<b>")), "en").example()
    assert "<pre>&lt;b&gt;\n" in as_html(blocks) and "<b>" not in as_html(blocks)
    assert "````text\n<b>\n" in as_markdown(blocks)
