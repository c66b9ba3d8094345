"""The two legs of a round trip."""
