"""A bar chart of speeds, as SVG."""
from html import escape
from itertools import cycle

KERNEL_COLOURS = ["#1b6ca8", "#5c9ccc", "#a9cde8"]
PEER_COLOURS = ["#d9822b", "#8a8a8a", "#5a9e6f"]
LEFT, BAR_ROOM, WIDTH, ROW = 240, 400, 740, 17


def draw_chart(results: dict[str, dict[str, float]]) -> str:
    """`results` has each solver's seconds a puzzle on each set. Every set is scaled to its fastest solver."""
    parts = ['<text x="12" y="22" font-weight="bold">Puzzles a second on one thread, proving uniqueness (each set to its own scale)</text>']
    y = 40
    for name, times in results.items():
        shown = {solver: seconds for solver, seconds in times.items() if solver != "yardstick"}
        parts.append(f'<text x="12" y="{y + 12}" font-weight="bold">{escape(name)}</text>')
        kernel_colours, peer_colours = cycle(KERNEL_COLOURS), cycle(PEER_COLOURS)
        for solver, seconds in shown.items():
            colour = next(kernel_colours if solver.startswith("sudokud") else peer_colours)
            length = BAR_ROOM * min(shown.values()) / seconds
            parts.append(f'<text x="{LEFT - 6}" y="{y + 12}" text-anchor="end">{escape(solver)}</text>'
                         f'<rect x="{LEFT}" y="{y + 1}" width="{length:.1f}" height="{ROW - 3}" fill="{colour}"/>'
                         f'<text x="{LEFT + length + 6:.1f}" y="{y + 12}">{float(f"{1 / seconds:.3g}"):,.0f}</text>')
            y += ROW
        y += 12
    return (f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{y}" font-family="sans-serif" font-size="12">\n'
            f'<rect width="{WIDTH}" height="{y}" fill="#fff"/>\n' + "\n".join(parts) + "\n</svg>\n")
