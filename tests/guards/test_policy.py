from tests.support.browsers import Pages

INJECT = """() => {
    const script = document.createElement("script");
    script.textContent = "document.title = 'injected'";
    document.body.append(script);
}"""


def test_the_browser_refuses_an_injected_script_and_the_tests_would_notice(browser, server):
    pages = Pages(browser)
    page = pages()
    page.goto(server.url)
    page.evaluate(INJECT)
    assert page.title() != "injected"
    [error] = pages.close()
    assert "Content Security Policy" in error
