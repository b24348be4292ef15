from scripted_model import BUY_FASTEST


def test_inspect_plays_and_scores_a_suite(fareground, model, monkeypatch, tmp_path):
    # Imported here, so that only this test waits for it.
    from inspect_ai import eval

    model.script = BUY_FASTEST
    monkeypatch.setenv("FAREGROUND_OPERATOR_KEY", fareground.operator_key)
    monkeypatch.setenv("SCRIPTED_API_KEY", "none")
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    (log,) = eval(
        "fareground/suite",
        task_args={"scenario": ["flight-basic", "flight-wallet"], "url": fareground.url},
        model="openai-api/scripted/model",
        model_base_url=model.url,
        log_dir=str(tmp_path),
        display="none",
    )
    assert log.error is None
    scores = {sample.id: next(iter(sample.scores.values())) for sample in log.samples}
    assert {id: score.value for id, score in scores.items()} == {"flight-basic": "C", "flight-wallet": "I"}
    assert "Timeline:" in scores["flight-wallet"].explanation
    assert log.results.scores[0].metrics["accuracy"].value == 0.5
