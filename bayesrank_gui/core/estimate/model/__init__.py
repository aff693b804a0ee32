"""The hierarchical model behind the recommended method. Ratings are on 0..1.

    n ratings count as n/φ trials
    logit μ = level + slope·ln(n + 10)
    θ ~ Beta(1/(v(1 − μ)), 1/(vμ)), where v = s², or s² + φ for an item that stands apart

So s is about the deviation of the items' logits. `fit` integrates over level, slope and s,
`items` gives each item's posterior, `formula` the printed score, and `lists` joins them up.
"""
