import sys

from pentapad.bridges.processes import holders, is_running
from tests.rigs.processes import Running


def test_the_holder_of_a_file_is_named_and_a_bridge_is_known_by_its_command_line(tmp_path):
    def holding():
        return list(holders(lambda descriptor: descriptor.readlink() == tmp_path / "port"))

    script = "import signal; port = open('port', 'w'); print('open', flush=True); signal.pause()"
    with Running(sys.executable, "-c", script, "/usr/bin/pentapad", "serial", cwd=tmp_path) as bridge:
        bridge.wait_for("open")
        (holder,) = holding()
        assert (holder.pid, holder.is_bridge("serial"), holder.is_bridge("gpio")) == (bridge.process.pid, True, False)
        assert is_running(holder.program)
    assert holding() == []
    assert not is_running("no such program")
