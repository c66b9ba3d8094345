"""One file for each part of the page. A part with nothing to show is left out."""
