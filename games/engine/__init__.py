"""The search behind bots, analysis and review. All of it but `GameNode` is private.

The modules that `hatch_build.py` lists are compiled with mypyc where a C compiler exists, and run
as they are elsewhere. Both forms must agree, so no number in them may pass 63 bits.
"""
