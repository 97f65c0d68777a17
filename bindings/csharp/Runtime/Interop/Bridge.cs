using System;
using System.Linq;
using System.Runtime.ExceptionServices;

namespace Gatewright.Interop
{
    /// <summary>Puts the library's questions to a host, and gathers its events.</summary>
    sealed unsafe class Bridge : IDisposable
    {
        public readonly Host Host;
        public readonly Decoder Decoder = new Decoder();
        public readonly Bindings Bindings = new Bindings();
        public readonly EventQueue Events = new EventQueue();
        public readonly Instances Instances = new Instances();
        /// <summary>The library goes on using these, whatever the host is given later.</summary>
        public readonly Column ExistsColumn, ActiveColumn;
        /// <summary>That of the restore which is under way.</summary>
        public Func<ObjectId, ObjectId> Remap;
        /// <summary>Lets the game give a spawned object its assets.</summary>
        public Action<ObjectId> Populate;
        /// <summary>Whether anything handles events. If not, they need no decoding.</summary>
        public Func<bool> IsListening;

        readonly ValueList openKeys = new ValueList(), writtenItems = new ValueList();
        readonly EffectCall effectCall = new EffectCall();
        readonly RecentLists lists = new RecentLists();
        readonly Scratch answers = new Scratch();
        ExceptionDispatchInfo firstFailure;

        public Bridge(Host host)
        {
            Host = host;
            ExistsColumn = host.ExistsColumn;
            ActiveColumn = host.ActiveColumn;
        }

        public void Dispose() => answers.Dispose();

        /// <summary>No exception may pass through native frames, so the first waits here.</summary>
        public void Fail(Exception failure) => firstFailure = firstFailure ?? ExceptionDispatchInfo.Capture(failure);

        public void ThrowFailure()
        {
            ExceptionDispatchInfo failure = firstFailure;
            firstFailure = null;
            failure?.Throw();
        }

        public ulong? Bind(Need need)
        {
            if (need.Kind == NeedKind.Object) return Host.BindObject(need.Name)?.Number;
            Binding bound = need.Kind == NeedKind.Effect ? BindEffect(need)
                : need.Kind == NeedKind.Property ? BindProperty(need) : null;
            return bound == null ? (ulong?)null : Bindings.Add(bound);
        }

        public RawColumn* BindColumn(Need need)
        {
            Column column = Host.BindColumn(need);
            if (column != null) Bindings.Add(new Binding { Column = column });
            return Column.RawOf(column);
        }

        Binding BindEffect(Need need)
        {
            Effect effect = Host.BindEffect(need);
            return effect == null ? null : new Binding { Perform = effect.Perform, Stop = effect.Stop };
        }

        Binding BindProperty(Need need)
        {
            Property property = Host.BindProperty(need);
            if (property == null) return null;
            // Refusing an object variable would be no error, and the game's values would go unseen.
            bool needsWriter = need.IsWritten && !need.IsOptional;
            if (needsWriter && property.Write == null && Host.BindColumn(need)?.IsWritable != true) return null;
            ValueList keys = need.HasOpenKeys ? null : new ValueList(need.Parameters.Select(it => it.Value).ToArray());
            return new Binding
            {
                Read = property.Read,
                Write = property.Write,
                HasComponent = property.HasComponent,
                IsList = need.IsList,
                FixedKeys = keys,
            };
        }

        ValueList Keys(Binding bound, RawValue* keys, int count) => bound.FixedKeys ?? openKeys.Fill(keys, count, Decoder);

        public void Read(ObjectId on, ulong id, RawValue* keys, int keyCount, int index, RawValue* answer)
        {
            Binding bound = Bindings[id];
            ValueList allKeys = Keys(bound, keys, keyCount);
            Value value = bound.IsList ? lists.Item(bound, on, allKeys, index) : bound.Read(on, allKeys);
            if (value.Kind == ValueKind.Text) LendText(value.AsText, answer);
            else value.CopyTo(answer);
        }

        void LendText(string text, RawValue* answer)
        {
            answers.Reset();
            *answer = answers.Lend((Value)text);
        }

        public RawText Label(ObjectId id)
        {
            answers.Reset();
            return answers.Lend(Host.Label(id) ?? "");
        }

        public int Length(ObjectId on, ulong id, RawValue* keys, int keyCount)
        {
            Binding bound = Bindings[id];
            return lists.Length(bound, on, Keys(bound, keys, keyCount));
        }

        public bool Write(ObjectId on, ulong id, RawValue* keys, int keyCount, RawValue* value)
        {
            Binding bound = Bindings[id];
            Writer write = bound.Write;
            return write != null && write(on, Keys(bound, keys, keyCount), Decoder.Value(value, writtenItems));
        }

        public bool HasComponent(ObjectId on, ulong id) => Bindings[id].HasComponent?.Invoke(on) ?? false;

        public Progress Perform(RawEffectCall* call, ulong* spawned)
        {
            Progress progress = Bindings[call->Effect].Perform(Decode(call));
            *spawned = effectCall.Spawned.Number;
            return progress;
        }

        public void Stop(RawEffectCall* call) => Bindings[call->Effect].Stop?.Invoke(Decode(call));

        EffectCall Decode(RawEffectCall* call)
        {
            effectCall.Owner = new ObjectId(call->Owner);
            effectCall.Target = new ObjectId(call->Target);
            effectCall.Ticket = call->Ticket;
            effectCall.Seconds = call->Seconds;
            effectCall.IsFirst = call->IsFirst != 0;
            effectCall.Spawned = default(ObjectId);
            effectCall.Values.Fill(call->Arguments, (int)call->ArgumentCount, Decoder);
            return effectCall;
        }

        public void Hear(RawEvent* first, int count)
        {
            if (IsListening()) Events.Add(first, count, Decoder, Instances);
        }
    }
}
