import contextlib
import pickle

import msgpack
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra import numpy as arrays

from linreg_grader.run.sandbox.wire import Callback, MessagePack, encode
from linreg_helpers.checking.exercise import Function
from linreg_helpers.checking.values import Opaque

LIMIT = 10**6
ARRAY, TUPLE = 0, 2

plain_data = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats()
    | st.complex_numbers()
    | st.text()
    | arrays.arrays(
        st.sampled_from(["?", "i4", "u8", "f4", ">f8", "c16"]),
        arrays.array_shapes(min_dims=0, min_side=0),
    ),
    lambda parts: st.lists(parts) | st.lists(parts).map(tuple) | st.dictionaries(st.text(), parts),
    max_leaves=8,
)


def crossed(value, **options):
    (message,) = MessagePack(LIMIT, **options).feed(encode(value))
    return message


def array(header, content=b""):
    return msgpack.packb(msgpack.ExtType(ARRAY, f"{header}\n".encode() + content))


def test_an_array_is_a_header_and_its_bytes():
    assert encode(np.zeros((1, 2), "<f8")) == array("<f8 1 2", bytes(16))


@given(plain_data)
def test_plain_data_keeps_its_types_and_values(value):
    with np.printoptions(floatmode="unique"):
        assert repr(crossed(value)) == repr(value)


@pytest.mark.parametrize("value", [np.float32(0.1), np.float64(2), np.bool_(True), -(10**40)])
def test_scalars_keep_their_type(value):
    assert (type(crossed(value)), crossed(value)) == (type(value), value)


def test_a_view_arrives_as_an_array_that_can_be_written_to():
    view = np.arange(12.0).reshape(3, 4).T[::2]
    assert (crossed(view) == view).all()
    assert crossed(view).flags.writeable


@pytest.mark.parametrize("value", [object(), {1}, print, np.array([None]), np.array(["a"])])
def test_anything_else_is_only_named(value):
    assert crossed(value) == Opaque(type(value).__name__)


def test_only_the_students_end_makes_callbacks():
    assert crossed(Callback(3), callback=lambda index: f"function {index}") == "function 3"
    assert isinstance(crossed(Callback(3)), Opaque)


def test_only_the_students_end_accepts_code():
    function = Function("lambda w: w")
    assert isinstance(crossed(function, callback=str), Function)
    assert isinstance(crossed(function), Opaque)


def test_half_a_character_does_not_stop_a_message():
    assert crossed("a\ud800") == "a?"


@given(st.integers(1, 40))
def test_messages_may_arrive_in_any_pieces(size):
    messages = [["done", (1, 2.5)], "x" * 50, None]
    stream, decoder = b"".join(map(encode, messages)), MessagePack(LIMIT)
    pieces = [stream[start : start + size] for start in range(0, len(stream), size)]
    assert [message for piece in pieces for message in decoder.feed(piece)] == messages


def test_the_limit_is_on_one_message_and_not_on_all():
    decoder = MessagePack(100)
    for _ in range(10):
        assert decoder.feed(encode("x" * 90)) == ["x" * 90]
    large = encode("x" * 120)
    assert decoder.feed(large[:60]) == []
    with pytest.raises(ValueError, match="too large"):
        decoder.feed(large[60:])


def nested_tuples(depth):
    data = b"\x90"
    for _ in range(depth):
        data = b"\x91" + msgpack.packb(msgpack.ExtType(TUPLE, data))
    return data


@pytest.mark.parametrize(
    "data",
    [
        pytest.param(b"\xc1", id="no such type"),
        pytest.param(b"\x91" * 5000, id="deep lists"),
        pytest.param(nested_tuples(100), id="deep tuples"),
        pytest.param(b"\xdd\x00\xff\xff\xff", id="a list too long"),
        pytest.param(array("|O 1", bytes(8)), id="pointers"),
        pytest.param(array("|O", pickle.dumps(1)), id="a pickle"),
        pytest.param(array(f"<f8 {10**9} 0"), id="vast and empty"),
        pytest.param(array("<f8 3", bytes(8)), id="too few bytes"),
        pytest.param(array("<f8 -1", bytes(8)), id="a negative size"),
        pytest.param(array(f"<f8 {2**61} 8", bytes(8)), id="a size that overflows"),
    ],
)
def test_malformed_bytes_are_refused(data):
    with pytest.raises(ValueError, match="malformed"):
        MessagePack(20 * LIMIT).feed(data)  # so large that it alone refuses no list


@given(plain_data, st.integers(0, 10**6), st.binary(min_size=1, max_size=4))
def test_damage_gives_messages_or_a_value_error(value, place, damage):
    data = encode(value)
    place %= len(data)
    with contextlib.suppress(ValueError):
        assert isinstance(MessagePack(LIMIT).feed(data[:place] + damage + data[place + 1 :]), list)
