from dataclasses import replace

from hypothesis import given
from hypothesis import strategies as st

from pentapad.bridges.identities import Identities
from tests.bridges.gamepad.samples import ENCODER, TWIN


def test_twins_keep_their_ids_across_a_restart_whichever_comes_first():
    before, after = Identities(), Identities()
    ids = before.arrive(ENCODER.fingerprint), before.arrive(TWIN.fingerprint)
    assert (after.arrive(TWIN.fingerprint), after.arrive(ENCODER.fingerprint)) == ids[::-1]
    assert ids[0] != ids[1]


def test_twins_that_both_left_are_known_by_their_sockets():
    identities = Identities()
    first, second = identities.arrive(ENCODER.fingerprint), identities.arrive(TWIN.fingerprint)
    identities.leave(first)
    identities.leave(second)
    assert identities.arrive(replace(ENCODER, address="/dev/input/event9").fingerprint) == first
    assert identities.arrive(TWIN.fingerprint) == second


def test_pad_moved_to_another_socket_is_the_same_pad():
    identities = Identities()
    device = identities.arrive(ENCODER.fingerprint)
    identities.leave(device)
    assert identities.arrive(replace(ENCODER, socket="usb-9/input0").fingerprint) == device


def test_bluetooth_pads_share_a_socket_and_are_known_by_their_addresses():
    anns, bobs = replace(ENCODER, serial="aa:aa"), replace(ENCODER, serial="bb:bb")
    identities = Identities()
    ann = identities.arrive(anns.fingerprint)
    identities.leave(ann)
    assert identities.arrive(bobs.fingerprint) != ann
    assert identities.arrive(anns.fingerprint) == ann


def test_another_model_does_not_take_a_lost_pads_place():
    identities = Identities()
    device = identities.arrive(ENCODER.fingerprint)
    identities.leave(device)
    assert identities.arrive(replace(ENCODER, name="Dance mat").fingerprint) != device


@given(st.lists(st.tuples(st.integers(0, 5), st.sampled_from("ab"), st.sampled_from(["", "0001"]))))
def test_pads_that_are_present_never_share_an_id(pluggings):
    identities, present = Identities(), {}
    for slot, socket, serial in pluggings:
        if slot in present:
            identities.leave(present.pop(slot))
        else:
            pad = replace(ENCODER, socket=socket, serial=serial)
            present[slot] = identities.arrive(pad.fingerprint)
        assert len(set(present.values())) == len(present)
