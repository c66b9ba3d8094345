"""Run vLLM's offline engine: token ids in, token ids out, as JSON lines.

The first message holds the arguments of `LLM`, and each later one a list of requests. Replies
are lists of `[position, generated ids]`, sent as requests finish.
"""

import json
import os
import sys
from itertools import islice

from vllm import LLM, SamplingParams
from vllm.sampling_params import RequestOutputKind, StructuredOutputsParams

# Enough to keep any GPU full. The engine's memory and time per step grow with its queue.
MOST_QUEUED = 2048


def sampling(message, request):
    constraint = None
    if request["choices"]:
        constraint = StructuredOutputsParams(choice=request["choices"])
    elif request["schema"]:
        constraint = StructuredOutputsParams(json=request["schema"])
    return SamplingParams(
        n=1,
        temperature=message["temperature"],
        top_p=1.0,
        top_k=0,
        min_p=0.0,
        repetition_penalty=1.0,
        presence_penalty=0.0,
        frequency_penalty=0.0,
        seed=request["seed"] if message["temperature"] else None,
        max_tokens=request["limit"],
        stop_token_ids=message["end_ids"],
        structured_outputs=constraint,
        detokenize=False,
        output_kind=RequestOutputKind.FINAL_ONLY,
    )


def finished_in_steps(engine, message):
    waiting, queued = enumerate(message["requests"]), 0
    while True:
        for place, request in islice(waiting, MOST_QUEUED - queued):
            prompt = {"type": "token", "prompt_token_ids": request["ids"]}
            engine.add_request(str(place), prompt, sampling(message, request))
            queued += 1
        if not queued:
            return
        finished = [output for output in engine.step() if output.finished]
        queued -= len(finished)
        for output in finished:
            if (reason := output.outputs[0].finish_reason) not in ("stop", "length"):
                raise RuntimeError(f"vLLM ended a request with `{reason}`")
        if finished:
            yield [[int(done.request_id), list(done.outputs[0].token_ids)] for done in finished]


def main():
    with os.fdopen(int(sys.argv[1]), "w", buffering=1) as replies:
        model = LLM(**json.loads(sys.stdin.readline()))
        print(json.dumps("ready"), file=replies)
        for line in sys.stdin:
            for finished in finished_in_steps(model.llm_engine, json.loads(line)):
                print(json.dumps(finished), file=replies)


if __name__ == "__main__":
    main()
