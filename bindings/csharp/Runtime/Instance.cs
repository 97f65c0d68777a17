using System;
using System.Collections.Generic;
using Gatewright.Interop;

namespace Gatewright
{
    /// <summary>One object's run of a machine, sequence, watcher or checklist.</summary>
    public abstract unsafe class Instance : IDisposable
    {
        internal readonly Logic Logic;
        internal readonly ulong Handle;

        internal Instance(Logic logic, Sort sort, string asset, ObjectId owner, ulong drawId)
        {
            Logic = logic;
            Asset = asset;
            Owner = owner;
            using (Call call = logic.BeginCall())
            {
                ulong made;
                call.Check(Native.gw_instance_new(call.Runtime, sort, call.Lend(asset), owner.Number, drawId, &made));
                Handle = made;
                logic.Bridge.Instances.Add(this);
            }
        }

        /// <summary>The name of what it runs.</summary>
        public string Asset { get; }

        public ObjectId Owner { get; }

        /// <summary>Lets it run again after a stop. A machine that is in no state enters its first at once.</summary>
        public void Start()
        {
            using (Call call = Logic.BeginCall()) call.Check(Native.gw_instance_start(call.Runtime, Handle));
        }

        /// <summary>Leaves a machine's states, or disables anything else. It then ignores ticks and calls.</summary>
        public void Stop()
        {
            using (Call call = Logic.BeginCall()) call.Check(Native.gw_instance_stop(call.Runtime, Handle));
        }

        /// <summary>Ticks it alone, after <see cref="Gatewright.Logic.BeginTick"/>.</summary>
        public void Tick(double seconds)
        {
            using (Call call = Logic.BeginCall()) call.Check(Native.gw_instance_tick(call.Runtime, Handle, seconds));
        }

        /// <summary>Sets its Dynamic Target, which at first is its owner.</summary>
        public void SetTarget(ObjectId target)
        {
            using (Call call = Logic.BeginCall())
                call.Check(Native.gw_instance_set_target(call.Runtime, Handle, target.Number));
        }

        /// <summary>Stops it and frees it, unless it or its logic is gone already.</summary>
        public void Dispose() => Logic.WhenIdle(() =>
        {
            if (Logic.Runtime.IsClosed || Logic.Bridge.Instances.Find(Handle) == null) return;
            using (Call call = Logic.BeginCall())
            {
                Status status = Native.gw_instance_free(call.Runtime, Handle);
                Logic.Bridge.Instances.Remove(this);
                call.Check(status);
            }
        });
    }

    public sealed unsafe class MachineInstance : Instance
    {
        internal MachineInstance(Logic logic, string name, ObjectId owner, ulong drawId)
            : base(logic, Sort.Machine, name, owner, drawId) { }

        /// <summary>
        /// The path of its innermost active state, as in "Chase/Run", or an empty text. With regions, it is
        /// the last region's.
        /// </summary>
        public string State
        {
            get
            {
                using (Call call = Logic.BeginCall())
                {
                    RawText path;
                    call.Check(Native.gw_machine_state(call.Runtime, Handle, &path, null));
                    return call.Text(path);
                }
            }
        }

        /// <summary>For how long that state has been active.</summary>
        public double StateSeconds
        {
            get
            {
                double seconds;
                using (Call call = Logic.BeginCall())
                    call.Check(Native.gw_machine_state(call.Runtime, Handle, null, &seconds));
                return seconds;
            }
        }

        /// <summary>Whether the state with this path is among its active states.</summary>
        public bool IsIn(string path)
        {
            byte isIn;
            using (Call call = Logic.BeginCall())
                call.Check(Native.gw_machine_is_in(call.Runtime, Handle, call.Lend(path), &isIn));
            return isIn != 0;
        }

        /// <summary>Fills the list with its active states: each before those inside it, and regions in their order.</summary>
        public void GetActiveStates(List<ActiveState> states)
        {
            if (states == null) throw new ArgumentNullException(nameof(states));
            using (Call call = Logic.BeginCall())
            {
                RawActiveState* first;
                UIntPtr count;
                call.Check(Native.gw_machine_active_states(call.Runtime, Handle, &first, &count));
                states.Clear();
                for (RawActiveState* raw = first; raw < first + (int)count; raw++)
                {
                    states.Add(new ActiveState
                    {
                        Path = call.Text(raw->Path),
                        Seconds = raw->Seconds,
                        Iterations = raw->Iterations,
                        IsFinished = raw->IsFinished != 0,
                        HasFailed = raw->HasFailed != 0,
                    });
                }
            }
        }

        /// <summary>
        /// Sends it to the state with this path at once, whatever its guards say. One that has not started
        /// starts there. One that is stopped, or whose owner is off or gone, does nothing.
        /// </summary>
        public void GoTo(string path)
        {
            using (Call call = Logic.BeginCall())
                call.Check(Native.gw_machine_go_to(call.Runtime, Handle, call.Lend(path)));
        }
    }

    public sealed unsafe class SequenceInstance : Instance
    {
        internal SequenceInstance(Logic logic, string name, ObjectId owner, ulong drawId)
            : base(logic, Sort.Sequence, name, owner, drawId) { }

        public Phase Phase
        {
            get
            {
                Phase phase;
                using (Call call = Logic.BeginCall())
                    call.Check(Native.gw_sequence_phase(call.Runtime, Handle, &phase));
                return phase;
            }
        }

        /// <summary>How it has ended, until it is enabled again.</summary>
        public Ending Ending
        {
            get
            {
                Ending ending;
                using (Call call = Logic.BeginCall())
                    call.Check(Native.gw_sequence_ending(call.Runtime, Handle, &ending));
                return ending;
            }
        }

        public TriggerStage StageOf(string trigger)
        {
            TriggerStage stage;
            using (Call call = Logic.BeginCall())
                call.Check(Native.gw_sequence_stage(call.Runtime, Handle, call.Lend(trigger), &stage));
            return stage;
        }
    }

    /// <summary>A run of a watcher or a checklist.</summary>
    public sealed unsafe class WatcherInstance : Instance
    {
        internal WatcherInstance(Logic logic, Sort sort, string name, ObjectId owner, ulong drawId)
            : base(logic, sort, name, owner, drawId) { }

        public bool IsEnabled
        {
            get
            {
                byte isEnabled;
                using (Call call = Logic.BeginCall())
                    call.Check(Native.gw_watcher_status(call.Runtime, Handle, &isEnabled, null));
                return isEnabled != 0;
            }
        }

        /// <summary>The index of its current entry, or -1 once it is done.</summary>
        public int Entry
        {
            get
            {
                int entry;
                using (Call call = Logic.BeginCall())
                    call.Check(Native.gw_watcher_status(call.Runtime, Handle, null, &entry));
                return entry;
            }
        }

        /// <summary>Carries out a method, and answers its result if it has evaluated something.</summary>
        /// <param name="target">That of SetTarget, or another for this one evaluation.</param>
        /// <param name="index">The entry of EvaluateAt.</param>
        public bool? Invoke(
            WatcherMethod method, ObjectId target = default(ObjectId), Value payload = default(Value), int index = 0)
        {
            if (index < 0) throw new ArgumentOutOfRangeException(nameof(index));
            using (Call call = Logic.BeginCall())
            {
                RawValue raw = call.Lend(payload);
                Answer answer;
                call.Check(Native.gw_watcher_call(
                    call.Runtime, Handle, method, (UIntPtr)index, target.Number, &raw, &answer));
                return answer == Answer.None ? (bool?)null : answer == Answer.Passed;
            }
        }
    }
}
