"""A board and a route, as terminal text and as SVG."""
