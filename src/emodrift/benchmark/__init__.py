"""How well classifiers detect emotion and intensity (Belay et al., EthioEmo)."""
