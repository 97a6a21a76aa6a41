"""Drawing on a grid of cells, and sending the terminal only the cells that changed."""
