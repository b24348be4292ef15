import type { ReactNode } from 'react';
import { SelectField } from '@/components/ui/field';
import type { AgentListing, OperationListing } from '@/lib/runtime/page-types';

const skillsOf = ({ operations }: AgentListing): string => operations.map(({ name }) => name).join();

interface Props {
  agents: AgentListing[];
  agent: AgentListing;
  operation: OperationListing;
  onChange(path: string): void;
}

/** Venues all have the same operations, so those are listed once, with the choice of venue beside them. */
export function OperationSelect({ agents, agent, operation, onChange }: Props): ReactNode {
  const alike = (one: AgentListing): AgentListing[] => agents.filter((other) => skillsOf(other) === skillsOf(one));
  const family = alike(agent);
  const listed = agents.filter((one) => one === (family.includes(one) ? agent : alike(one)[0]));
  return (
    <div className="flex min-w-0 flex-wrap gap-3 *:flex-1 *:basis-44">
      <SelectField label="Operation" value={operation.path} onChange={onChange}>
        {listed.map((one) => {
          const shared = alike(one).length > 1;
          return (
            <optgroup key={one.id} label={shared ? 'Venues' : one.name}>
              {one.operations.map(({ path, name }) => (
                <option key={path} value={path}>{`${shared ? 'venue' : one.id} / ${name}`}</option>
              ))}
            </optgroup>
          );
        })}
      </SelectField>
      {family.length > 1 && (
        <SelectField label="Venue" value={operation.path} onChange={onChange}>
          {family.map(({ id, name, operations }) => (
            <option key={id} value={operations.find((each) => each.name === operation.name)?.path}>
              {name}
            </option>
          ))}
        </SelectField>
      )}
    </div>
  );
}
