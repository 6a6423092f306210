import numpy as np
import pytest

from porolib.evaluate import block_split, depth_blocks, random_split, well_split


def test_random_split_is_a_seeded_partition():
    train, test = random_split(1000, seed=4)
    assert len(test) == 300
    assert sorted([*train, *test]) == list(range(1000))
    assert np.array_equal(test, random_split(1000, seed=4)[1])
    assert not np.array_equal(test, random_split(1000, seed=5)[1])


def test_blocks_follow_depth_and_keep_one_depth_together():
    assert depth_blocks([9, 1, 5, 2, 6, 8], 3).tolist() == [2, 0, 1, 0, 1, 2]
    assert depth_blocks([1, 2, 2, 3], 2).tolist() == [0, 0, 0, 1]
    assert depth_blocks([3, 1], 5).tolist() == [1, 0]


def test_block_split_holds_out_whole_blocks():
    depth = np.random.default_rng(0).permutation(100)
    train, test = block_split(depth)
    assert len(test) == 30
    assert set(depth[train] // 10).isdisjoint(depth[test] // 10)


def test_well_split():
    wells = ["A", "AB", "B", "A"]
    assert [rows.tolist() for rows in well_split(wells, "AB")] == [[0, 2, 3], [1]]
    assert well_split(wells, ["A", "B"])[1].tolist() == [0, 2, 3]
    with pytest.raises(ValueError, match="No rows belong to Z"):
        well_split(wells, ["A", "Z"])


@pytest.mark.parametrize("share", [0, 1])
def test_an_empty_side_is_refused(share):
    with pytest.raises(ValueError, match="leaves none"):
        random_split(10, share)
