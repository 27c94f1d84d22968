from release.licences import standard_text


def test_the_unicode_licence_is_given_in_full():
    text = standard_text("Unicode-3.0")
    assert text.startswith("UNICODE LICENSE V3")
    assert text.rstrip().endswith("authorization of the copyright holder.")
