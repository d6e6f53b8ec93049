"""The trainer, its recipes and the ONNX export."""
