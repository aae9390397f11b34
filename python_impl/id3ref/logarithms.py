"""The exact sign of the logarithm of a product of powers, which is what a gain is."""

from collections import Counter
from collections.abc import Iterator, Mapping
from decimal import Decimal, localcontext


def sign_of_log(powers: Mapping[int, int]) -> int:
    """Is the product of base ** exponent below 1 (-1), exactly 1 (0) or above it (1)?"""
    exponents: Counter[int] = Counter()
    for base, exponent in powers.items():
        for prime in _prime_factors(base):
            exponents[prime] += exponent
    # Factorisation is unique, so the product is 1 only if every prime cancels.
    if not any(exponents.values()):
        return 0
    # It is not 1, so enough digits must show on which side it lies.
    digits = 40
    while True:
        with localcontext(prec=digits):
            terms = [exponent * Decimal(prime).ln() for prime, exponent in exponents.items()]
            total = sum(terms, Decimal())
            if abs(total) > max(map(abs, terms)).scaleb(20 - digits):
                return 1 if total > 0 else -1
        digits *= 2


def _prime_factors(number: int) -> Iterator[int]:
    divisor = 2
    while divisor * divisor <= number:
        while number % divisor == 0:
            yield divisor
            number //= divisor
        divisor += 1
    if number > 1:
        yield number
