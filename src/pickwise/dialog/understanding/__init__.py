"""From what a shopper typed to actions, in English and Chinese, with no language model."""
