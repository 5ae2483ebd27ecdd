"""A lab's own questions: did they combine, how well, and with what weights?"""
