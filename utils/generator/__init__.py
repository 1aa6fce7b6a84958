"""Writes self-checking CUDA programs that combine faults with contexts; see utils/stress."""
