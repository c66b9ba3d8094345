"""From users' files to labelled, split texts."""
