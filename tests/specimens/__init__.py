"""ID3s written for the tests, right and wrong. They share no code with the reference."""
