"""PyTorch layers and models."""
