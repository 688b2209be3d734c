"""The Data lab, and the Fruit and Height panels that stand beside the other labs."""
