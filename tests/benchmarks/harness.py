"""What the benchmark scripts share: timing, and one table format that sets nerkit beside a peer."""

import time


def timed(function, repeat=1):
    """The least wall time of some calls, and the last result."""
    best = float("inf")
    for _ in range(repeat):
        began = time.perf_counter()
        result = function()
        best = min(best, time.perf_counter() - began)
    return best, result


def report(title, rows):
    """Print `(job, our seconds, peer, peer's seconds)` rows as a Markdown table."""
    print(
        f"\n## {title}\n\n| job | nerkit, s | beside | its time, s | nerkit's speed |\n|---|--:|---|--:|--:|"
    )
    for job, ours, peer, theirs in rows:
        print(f"| {job} | {ours:.3g} | {peer} | {theirs:.3g} | {theirs / ours:,.2f}x |", flush=True)
