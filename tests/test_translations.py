import re

from tests import catalogue


def keys(messages):
    return {(message.context, message.id) for message in messages if message.id}


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def test_the_catalogue_has_every_text_and_no_other():
    assert keys(catalogue.german()) == keys(catalogue.texts_in_use())


def test_every_text_is_swiss_german_with_the_same_placeholders():
    for message in filter(lambda message: message.id, catalogue.german()):
        for english, german in zip(forms(message.id), forms(message.string), strict=True):
            assert german, english
            assert "ß" not in german
            assert set(re.findall(r"%\(\w+\)\w", german)) == set(re.findall(r"%\(\w+\)\w", english)), english
