"""What every game draws with: SVG, strokes, dice and the signs of paper craft."""
