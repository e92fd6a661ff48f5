"""The partner exercise.

Its eight *steps* hold ten *tasks* and a closing *sentence*. A task has *blanks*. The *worker* fills them in a
*draft* and hands it to the *checker*, who has it marked; then the roles swap. A *prediction* is not marked
but locked. A task's *finding* is what the pair is shown once it is done.
"""
