"""Reinforcement learning, one file for each algorithm. Agents see only Gymnasium's vector API."""
