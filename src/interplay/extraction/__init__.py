"""Documents to Evidence: features, batching, ONNX Runtime and decoding."""
