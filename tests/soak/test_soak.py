import pytest

from tests.soak.evening import SHORT, Evening


@pytest.mark.alone
@pytest.mark.timeout(600)
def test_a_short_evening_of_faults_leaves_nothing_broken(tmp_path):
    """The long one, `python -m tests.soak`, holds the time limits with no slack."""
    with Evening(tmp_path, seed=1, slack=3) as evening:
        evening.run(40, SHORT)
    assert not evening.judge.failures, evening.report()
    assert len(evening.judge.faults) == 40
