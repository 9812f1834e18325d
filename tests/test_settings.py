import pytest

from gramvec.errors import GramvecError
from gramvec.settings import UNREFINED, Model


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"x_max": 10}, "x_max needs the method glove, not cbow"),
        ({"method": "skipgram", "target": "log"}, "target needs the method glove, not skipgram"),
        ({"method": "glove", "negatives": 5}, "negatives needs the method cbow or skipgram, not glove"),
        ({"method": "glove", "spelling_mix": 0.123}, "spelling_mix needs"),
        ({"join_weight": 20}, "join_weight needs the ranking importance or frequency"),
        ({"method": "glove", "knowledge": ["english"]}, "knowledge needs"),
    ],
)
def test_a_setting_that_the_method_would_ignore_is_refused(settings, message):
    with pytest.raises(GramvecError, match=message):
        Model.of(settings)


@pytest.mark.parametrize("settings", [{}, {"method": "glove", "x_max": 5}, {"method": "glove", **UNREFINED}])
def test_a_models_full_settings_can_be_given_again(settings):
    recorded = Model.of(settings).model_dump(mode="json")
    assert Model.of(recorded).model_dump(mode="json") == recorded
