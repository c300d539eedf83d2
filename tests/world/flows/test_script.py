from sidecar.world.flows.script import Script


def test_authored_lines_stand_around_the_models_part():
    direction = Script([("Right.", ""), ("It will be ready at dawn.", "Say when."), ("More?", "")]).direction()
    assert (direction.opening, direction.instruction, direction.closing) == ("Right. It", "Say when.", "More?")
    assert direction.authored == "Right. It will be ready at dawn."
    assert Script([("At dawn.", "Say when.")]).direction().opening == ""
