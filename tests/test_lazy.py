import threading

from docdater.lazy import cached_property


class Waiting:
    def __init__(self, barrier):
        self.barrier = barrier

    @cached_property
    def place(self):
        return self.barrier.wait(timeout=30)


def test_two_instances_work_out_the_same_property_at_once_and_keep_it():
    barrier = threading.Barrier(2)
    first, second = Waiting(barrier), Waiting(barrier)
    (thread := threading.Thread(target=lambda: first.place)).start()
    assert second.place in (0, 1)
    thread.join()
    assert {first.place, second.place} == {0, 1}
