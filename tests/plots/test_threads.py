"""Arb's precision is one global, so a figure and a search must take turns with it."""

from concurrent.futures import ThreadPoolExecutor, wait

from flint import ctx

from verify import load_table, threshold
from verify.plots.quantities import precision


def test_a_search_in_another_thread_waits_for_a_figure():
    with ThreadPoolExecutor(1) as pool:
        with precision(3):
            bits = ctx.prec
            search = pool.submit(threshold, 61, "1/10")
            assert not wait([search], timeout=0.5).done
            assert ctx.prec == bits
        assert search.result() == load_table().certificate(61, "1/10")
