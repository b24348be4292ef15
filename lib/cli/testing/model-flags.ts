import { asUsage, UsageError } from '@/lib/cli/usage-error';
import { COMPATIBLE } from '@/lib/models/compatible';
import {
  credential,
  type Endpoint,
  findModel,
  type Model,
  modelUrl,
  type Tuning,
  type Variables,
} from '@/lib/models/model';
import { readTuning, type TuningFlags } from '@/lib/models/tuning';

/** A hosted model has room to think. A local server refuses a limit that its context can't hold. */
const defaultsFor = ({ provider }: Pick<Model, 'provider'>): Tuning => ({
  maxOutputTokens: provider === COMPATIBLE ? 4096 : 16_000,
  retries: 5,
});

export interface ModelFlags extends TuningFlags {
  model?: string;
  modelUrl?: string;
  judgeModel?: string | true;
  judgeUrl?: string;
  personModel?: string | true;
}

/** FAREGROUND_MODEL_KEY is for FAREGROUND_MODEL_URL, and for --model-url only where that is not set or is the same host. */
function modelEndpoints(flag: string | undefined, get: Variables): Record<'flagged' | 'usual', Endpoint | undefined> {
  const variable = get('FAREGROUND_MODEL_URL');
  const [flagged, usual] = [
    flag && modelUrl('--model-url', flag),
    variable && modelUrl('FAREGROUND_MODEL_URL', variable),
  ];
  const key = credential('FAREGROUND_MODEL_KEY', get);
  const isElsewhere = flagged && usual && new URL(flagged).origin !== new URL(usual).origin;
  if (isElsewhere && key)
    console.error(
      'FAREGROUND_MODEL_KEY is for FAREGROUND_MODEL_URL, and is not sent to the other address in --model-url.',
    );
  return {
    flagged: flagged ? { url: flagged, key: isElsewhere ? undefined : key } : undefined,
    usual: usual ? { url: usual, key } : undefined,
  };
}

function assistingModel(
  flag: string,
  given: string | true,
  { judgeUrl }: ModelFlags,
  shared: Endpoint | undefined,
  get: Variables,
) {
  const name = given === true ? get('FAREGROUND_MODEL') : given;
  if (name === undefined) throw new UsageError(`${flag} needs a name, or FAREGROUND_MODEL_URL and FAREGROUND_MODEL.`);
  const key = credential('FAREGROUND_JUDGE_KEY', get);
  if (key !== undefined && judgeUrl === undefined)
    throw new UsageError('FAREGROUND_JUDGE_KEY is set, but not the --judge-url that it is for.');
  const url = judgeUrl && modelUrl('--judge-url', judgeUrl);
  const own = url ? { url, key: key ?? (url === shared?.url ? shared.key : undefined) } : undefined;
  return findModel(name, own ?? shared, get, '--judge-url or FAREGROUND_MODEL_URL');
}

/** The model under test, the judge and the person, each where it was asked for. Only the first is tuned. */
export function modelsOf(flags: ModelFlags, get: Variables): Record<'model' | 'judge' | 'person', Model | undefined> {
  if ((flags.model ?? flags.judgeModel ?? flags.personModel) === undefined)
    return { model: undefined, judge: undefined, person: undefined };
  return asUsage(() => {
    const { flagged, usual } = modelEndpoints(flags.modelUrl, get);
    const tested =
      flags.model === undefined
        ? undefined
        : findModel(flags.model, flagged ?? usual, get, '--model-url or FAREGROUND_MODEL_URL');
    const assisting = (flag: string, given: string | true | undefined): Model | undefined => {
      const model = given === undefined ? undefined : assistingModel(flag, given, flags, usual ?? flagged, get);
      return model && { ...model, ...defaultsFor(model), retries: readTuning(flags, get, defaultsFor(model)).retries };
    };
    return {
      model: tested && { ...tested, ...readTuning(flags, get, defaultsFor(tested)) },
      judge: assisting('--judge-model', flags.judgeModel),
      person: assisting('--person-model', flags.personModel),
    };
  });
}
