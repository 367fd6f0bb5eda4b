"""Uses the server's page as a person would. Arguments: its URL, a token, a file to send, a screenshot to write."""
import json
import sys

from browser import Browser

MARKUP = "<img src=x onerror=window.ran=1>"
SHOWN = "document.querySelector('#result strong')?.textContent"


def fill(browser: Browser, **fields: str) -> None:
    for name, value in fields.items():
        browser.evaluate(f"document.getElementById('{name}').value = {json.dumps(value)}")


def sign_in(browser: Browser, token: str) -> None:
    fill(browser, token=token)
    browser.evaluate("document.querySelector('#enter button').click()")


def text_of(browser: Browser, name: str) -> str:
    return str(browser.evaluate(f"document.getElementById('{name}').innerText"))


def main(url: str, token: str, source: str, screenshot: str) -> None:
    with Browser() as browser:
        browser.open(url)
        sign_in(browser, "wrong")
        browser.wait_until("document.getElementById('notice').innerText.includes('token')")
        sign_in(browser, token)
        browser.wait_until("document.getElementById('language').length > 1")
        assert text_of(browser, "user") == MARKUP
        statement = "document.getElementById('statement').contentDocument.body"
        assert "Add two numbers" in browser.evaluate(f"{statement}.innerText")
        assert browser.evaluate(f"getComputedStyle({statement}).maxWidth") != "none"

        field = browser.call("Runtime.evaluate", expression="document.getElementById('file')")["result"]["objectId"]
        browser.call("DOM.setFileInputFiles", files=[source], objectId=field)
        browser.wait_until("document.getElementById('language').value == 'sh'")
        browser.evaluate("document.getElementById('submit').click()")
        browser.wait_until("document.querySelector('#result progress')?.value > 0")
        browser.wait_until(f"{SHOWN} == 'Accepted' && !!document.querySelector('nav .solved')")

        browser.evaluate("location.hash = 'sum'")
        browser.wait_until("!document.getElementById('unstated').hidden")
        fill(browser, code=f"echo '{MARKUP}'", file="")
        browser.evaluate("document.getElementById('submit').click()")
        browser.wait_until(f"{SHOWN} == 'Wrong Answer' && !!document.querySelector('#history .bad')")
        assert MARKUP in text_of(browser, "result")
        assert browser.evaluate("document.images.length + (window.ran ?? 0)") == 0
        browser.screenshot(screenshot.replace(".png", "-wrong.png"))

        browser.open(url)
        browser.wait_until("!!document.querySelector('#history button')")
        browser.evaluate("document.querySelector('#history button').click()")
        browser.wait_until(f"{SHOWN} == 'Accepted'")
        inline = "document.body.append(Object.assign(document.createElement('script'), {text: 'window.ran = 1'}))"
        assert browser.evaluate(f"{inline}; window.ran") is None
        browser.screenshot(screenshot)


if __name__ == "__main__":
    main(*sys.argv[1:])
