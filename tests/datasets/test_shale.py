import lasio
import numpy as np
import pytest
from numpy.testing import assert_allclose

from porolib.datasets import dielectric as d
from porolib.datasets import shale


def test_conductivity_survives_the_complex_form():
    e = d.complex_permittivity(80, 1.0, 1e9)
    assert e.imag == pytest.approx(-17.975, rel=1e-4)  # the loss of 1 S/m at 1 GHz
    assert_allclose(d.split_permittivity(e, 1e9), (80, 1))


def test_brine_matches_handbook_values():
    assert d.brine(1, 25)[0] == pytest.approx(78.3, abs=0.1)
    assert d.brine(1, 100)[0] == pytest.approx(55.7, abs=0.2)
    assert d.brine(35_000, 25)[1] == pytest.approx(5.5, rel=0.06)
    assert d.brine(200_000, 25)[1] == pytest.approx(22.6, rel=0.06)
    permittivity, conductivity = d.brine(200_000, 150)
    assert 20 < permittivity < 45
    assert 60 < conductivity < 100


def test_crim_averages_travel_times_and_becomes_archies_law():
    assert d.crim([(0.5, 4), (0.5, 16)]) == pytest.approx(9)
    water = d.complex_permittivity(80, 10, 1.0)
    porosity, saturation = 0.2, 0.5
    mix = d.crim([(0.8, 4.5), (porosity * saturation, water), (0.1, 2.2)])
    assert d.split_permittivity(mix, 1.0)[1] == pytest.approx(10 * porosity**2 * saturation**2, rel=1e-3)


def test_depolarisation_of_spheres_and_discs():
    assert_allclose(d.depolarisation([0.9999, 0.5, 1e-6]), [1 / 3, 0.527, 1], atol=1e-3)


def test_maxwell_garnett_limits():
    host, grain, f = np.array(20 - 30j), 5.0, 0.3
    assert d.maxwell_garnett(host, grain, 0, 0.03) == pytest.approx(host)
    assert d.maxwell_garnett(host, grain, 1, 0.03) == pytest.approx(grain)
    beta = (grain - host) / (grain + 2 * host)  # Clausius-Mossotti, for spheres
    spheres = host * (1 + 2 * f * beta) / (1 - f * beta)
    assert d.maxwell_garnett(host, grain, f, 0.9999) == pytest.approx(spheres, rel=1e-4)


def test_flatter_grains_disperse_more():
    rock = shale.shale_rock("SHALE-2")
    flat, round_ = (shale.rock_response(rock.assign(aspect=a), 20e6)[0] for a in (0.01, 0.9))
    assert np.median(flat / round_) > 1.1


def test_dry_clay_free_rock_does_not_disperse():
    rock = shale.shale_rock("SHALE-2").assign(saturation=0.0, clay=0.0)
    assert_allclose(shale.rock_response(rock, 20e6), shale.rock_response(rock, 1e9), atol=1e-12)


@pytest.mark.parametrize("name", shale.WELLS)
def test_permittivity_falls_and_conductivity_rises_at_every_depth(name):
    rock = shale.shale_rock(name)
    assert_allclose(rock[shale.SOLIDS.index].sum(axis=1) + rock.porosity, 1)
    spectrum = np.array([shale.rock_response(rock, f) for f in np.geomspace(1e7, 1e9, 9)])
    assert (np.diff(spectrum[:, 0], axis=0) < 0).all()
    assert (np.diff(spectrum[:, 1], axis=0) > 0).all()
    assert spectrum[:, 0].min() > 2.2


def test_shipped_files_are_the_simulators_output(tmp_path):
    shale.write_shale(tmp_path)
    for name, path in shale.shale_play().items():
        shipped, fresh = lasio.read(path), lasio.read(tmp_path / path.name)
        assert shipped.keys() == ["DEPT", *shale.INPUTS, *shale.TARGETS]
        assert "Simulated" in shipped.other
        assert_allclose(shipped.data, fresh.data, rtol=2e-3)
        assert_allclose(shipped.df(), shale.simulate_shale(name), rtol=1e-3)
    assert (len(shale.INPUTS), len(shale.TARGETS)) == (15, 8)
